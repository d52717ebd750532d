/// What things look like before they have a model: a figure for a character, a car for a vehicle, and a plain shape
/// for a solid collider. They are transient children, so no file or dump has them.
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

/// A system, before placement: builds, rebuilds and removes stand-ins as their owners change, and poses those that
/// move. `tick` may be NULL between ticks.
void sp_stand_in_update(sp_world *world, const sp_tick *tick);
