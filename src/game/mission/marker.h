/// Where a mission sends the player: a beacon in the world, and a blip on the radar.
#pragma once

#include "ecs/schedule.h"

typedef struct sp_marker {
    sp_id follows;
    double radius, height;
    sp_color color;
} sp_marker;

extern const sp_component sp_marker_component;

/// The door of this world by which one gets nearer to a mission's marker in another; null if there is none.
sp_entity sp_marker_find_door(const sp_world *world);

/// A system, after all that moves things.
void sp_markers_update(sp_world *world, const sp_tick *tick);
