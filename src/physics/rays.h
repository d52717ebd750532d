/// What wheels need: several parallel rays for the price of one search of the world, and where to put them.
#pragma once

#include "ecs/world.h"
#include "physics/shape.h"

/// Gives what sp_physics_ray would from each start along `way`. A ray that hits nothing gets the null entity.
void sp_physics_rays(const sp_world *world, const sp_vec3 *starts, size_t count, sp_vec3 way, sp_filter filter,
                     sp_hit *hits);

/// The box that holds the entity's body, from the entity's position and along its axes. False if it has no body.
bool sp_physics_own_bounds(const sp_world *world, sp_entity entity, sp_vec3 *centre, sp_vec3 *half_size);
