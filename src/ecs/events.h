/// Typed event queues. An event is a struct with a field table; it names entities by sp_id.
///
///     sp_event_emit(world, &sp_noise_event, &(sp_noise){.radius = 80});
///
///     sp_event_reader reader = sp_events_read(world, &sp_noise_event, tick->events);
///     for (const sp_noise *noise; (noise = sp_event_next(&reader)) != NULL;) { ... }
///
/// Every system is shown every event exactly once: in the same tick if it runs after the sender, otherwise in the next.
#pragma once

#include "ecs/world.h"

/// The events numbered [first, end). A world numbers all of its events in one sequence.
typedef struct sp_event_span {
    uint64_t first, end;
} sp_event_span;

/// Whatever has not been dropped yet.
#define SP_ALL_EVENTS ((sp_event_span){0, UINT64_MAX})

typedef struct sp_event_reader {
    const struct sp_event_queue *queue;
    size_t next;
    uint64_t end;
    uint64_t number; ///< Of the event last returned.
} sp_event_reader;

/// Queues a copy of the event.
void sp_event_emit(sp_world *world, const sp_type *type, const void *event);

sp_event_reader sp_events_read(const sp_world *world, const sp_type *type, sp_event_span span);

/// NULL after the last. The event is borrowed until another of its type is emitted.
const void *sp_event_next(sp_event_reader *reader);

/// The number that the next event will get.
uint64_t sp_events_next_number(const sp_world *world);

/// Frees the events numbered below `number`. The schedule does this once every system has seen them.
void sp_events_drop_before(sp_world *world, uint64_t number);
