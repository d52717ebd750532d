/// Several parallel rays close together, such as a vehicle's wheels, for the price of one search of the world.
#pragma once

#include "ecs/world.h"
#include "physics/shape.h"

/// Gives what sp_physics_ray would from each start along `way`. A ray that hits nothing gets the null entity.
void sp_physics_rays(const sp_world *world, const sp_vec3 *starts, size_t count, sp_vec3 way, sp_filter filter,
                     sp_hit *hits);
