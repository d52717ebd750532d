#include "ecs/events.h"

typedef struct sp_event_queue {
    const sp_type *type;
    sp_array events;
    SP_ARRAY(uint64_t) numbers;
} sp_event_queue;

typedef struct event_store {
    SP_ARRAY(sp_event_queue *) queues;
    uint64_t next_number;
} event_store;

static void *event_at(const sp_event_queue *queue, size_t index)
{
    return (char *)queue->events.items + index * queue->type->size;
}

static size_t count_before(const sp_event_queue *queue, uint64_t number)
{
    size_t count = 0;
    while (count < queue->numbers.count && queue->numbers.items[count] < number) {
        count++;
    }
    return count;
}

static void drop_first(sp_event_queue *queue, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sp_object_deinit(queue->type, event_at(queue, i));
    }
    sp_array_raw_erase(&queue->events, queue->type->size, 0, count);
    sp_array_erase(&queue->numbers, 0, count);
}

static void deinit_store(void *resource)
{
    event_store *store = resource;
    SP_EACH (sp_event_queue *, queue, &store->queues) {
        drop_first(*queue, (*queue)->events.count);
        sp_array_raw_deinit(&(*queue)->events);
        sp_array_deinit(&(*queue)->numbers);
        free(*queue);
    }
    sp_array_deinit(&store->queues);
}

static const event_store empty_store = {0};

static const sp_resource store_resource = {
    .type = {.size = sizeof(event_store), .defaults = &empty_store},
    .deinit = deinit_store,
};

static sp_event_queue *find_queue(const event_store *store, const sp_type *type)
{
    SP_EACH (sp_event_queue *const, queue, &store->queues) {
        if ((*queue)->type == type) {
            return *queue;
        }
    }
    return NULL;
}

void sp_event_emit(sp_world *world, const sp_type *type, const void *event)
{
    event_store *store = sp_resource_modify(world, &store_resource);
    sp_event_queue *queue = find_queue(store, type);
    if (!queue) {
        queue = sp_new(sp_event_queue);
        queue->type = type;
        sp_array_push(&store->queues, queue);
    }
    sp_array_raw_resize(&queue->events, type->size, queue->events.count + 1);
    sp_object_init(type, event_at(queue, queue->events.count - 1), event);
    sp_array_push(&queue->numbers, store->next_number);
    store->next_number++;
}

sp_event_reader sp_events_read(const sp_world *world, const sp_type *type, sp_event_span span)
{
    const sp_event_queue *queue = find_queue(sp_resource_get(world, &store_resource), type);
    return (sp_event_reader){.queue = queue, .next = queue ? count_before(queue, span.first) : 0, .end = span.end};
}

const void *sp_event_next(sp_event_reader *reader)
{
    const sp_event_queue *queue = reader->queue;
    if (!queue || reader->next >= queue->numbers.count || queue->numbers.items[reader->next] >= reader->end) {
        return NULL;
    }
    reader->number = queue->numbers.items[reader->next];
    return event_at(queue, reader->next++);
}

uint64_t sp_events_next_number(const sp_world *world)
{
    const event_store *store = sp_resource_get(world, &store_resource);
    return store->next_number;
}

void sp_events_drop_before(sp_world *world, uint64_t number)
{
    event_store *store = sp_resource_modify(world, &store_resource);
    SP_EACH (sp_event_queue *, queue, &store->queues) {
        drop_first(*queue, count_before(*queue, number));
    }
}
