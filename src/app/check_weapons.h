/// Finds the names of weapons that the scene does not have, for `sprawl check`.
#pragma once

#include "core/problems.h"
#include "ecs/world.h"

/// `name` stands for the world in messages.
void sp_check_weapons(const sp_world *world, const char *name, sp_problems *problems);
