/// The Streaming component: one entity's mesh by its distance from the eye. It changes no authored field.
#pragma once

#include <sprawl/streaming.h>

#include "core/array.h"
#include "ecs/schedule.h"

/// Tracked: write it through sp_modify.
typedef struct sp_streaming {
    char *mesh_high, *mesh_medium, *mesh_low;
    double near_distance, mid_distance, far_distance, min_distance;
    SP_ARRAY(sp_id) stands_in_for;
    bool disables_physics;
    sp_stream_level level;
} sp_streaming;

extern const sp_component sp_streaming_component;

typedef struct sp_mesh_request {
    sp_id entity;
    char *path;
    sp_stream_level level;
} sp_mesh_request;

extern const sp_type sp_mesh_requested_event;

/// A system, after the view. With no `tick`, or after the eye has jumped, every level changes at once.
void sp_streaming_update(sp_world *world, const sp_tick *tick);

/// Grows whenever an entity changes its level, or a stand-in comes or goes.
uint64_t sp_streaming_revision(const sp_world *world);
