/// The police: they answer the wanted level with the units of its tier (docs/wanted.md).
#pragma once

#include "ecs/schedule.h"

/// What a unit has in mind. Everything with Police is given one.
extern const sp_component sp_pursuit_component;

/// The "police" section of a scene.
extern const sp_resource sp_police_settings_resource;

/// The weapon that the outfit at that place in the section names, perhaps empty; NULL beyond the last.
const char *sp_police_outfit_weapon(const sp_world *world, size_t place);

/// A system, after the physics sync and before NPCs and vehicles act.
void sp_police_update(sp_world *world, const sp_tick *tick);
