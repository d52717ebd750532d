/// What things look like before they have a model: a figure for a character, a car for a vehicle, and plain boxes for
/// the colliders of a scene that has no Mesh at all. They are transient children, so no file or dump has them.
#pragma once

#include "ecs/schedule.h"

/// Tracked: write it through sp_modify.
typedef struct sp_stand_in {
    sp_color color, accent_color;
} sp_stand_in;

extern const sp_component sp_stand_in_component;

/// A system, before placement: builds, rebuilds and removes stand-ins as their owners change, and poses those that
/// move. `tick` may be NULL between ticks.
void sp_stand_in_update(sp_world *world, const sp_tick *tick);
