/// Where a door to an interior goes.
#pragma once

#include "ecs/world.h"

/// The foot of a building's front door in its own space, and the yaw that points out of it. False for anything else.
bool sp_doorway_of(const sp_world *world, sp_entity building, sp_vec3 *place, double *yaw_deg);
