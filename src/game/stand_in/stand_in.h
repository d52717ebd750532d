/// What things with no Mesh look like: one of the starter kit's people or cars for a character or a vehicle, and a
/// plain shape for a solid collider. They are transient children, so no file or dump has them.
#pragma once

#include "ecs/schedule.h"

/// Tracked: write it through sp_modify.
typedef struct sp_stand_in {
    sp_color color, accent_color;
} sp_stand_in;

extern const sp_component sp_stand_in_component;

typedef struct sp_stand_in_settings {
    bool colliders;
} sp_stand_in_settings;

/// The "standins" section of a scene.
extern const sp_resource sp_stand_in_settings_resource;

/// A system, before animation: builds, rebuilds and removes stand-ins as their owners change. `tick` may be NULL
/// between ticks.
void sp_stand_in_update(sp_world *world, const sp_tick *tick);
