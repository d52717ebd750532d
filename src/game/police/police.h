/// The police: they answer the wanted level with the units of its tier (docs/wanted.md).
#pragma once

#include "ecs/schedule.h"

/// What a unit has in mind. Everything with Police is given one.
extern const sp_component sp_pursuit_component;

/// The "police" section of a scene.
extern const sp_resource sp_police_settings_resource;

/// A system, after the physics sync and before NPCs and vehicles act.
void sp_police_update(sp_world *world, const sp_tick *tick);
