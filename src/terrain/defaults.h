/// The terrain defaults of the project's config.
#pragma once

#include "terrain/terrain.h"

/// The component's `inherited`.
const void *sp_terrain_inherited(const sp_world *world, sp_entity entity, const sp_component *component);

/// Gives them to a new terrain, in the fields that no one has set.
void sp_terrain_inherit(sp_world *world, sp_entity entity);
