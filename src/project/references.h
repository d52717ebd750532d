/// Checking that what a scene's fields point at exists.
#pragma once

#include "asset/assets.h"
#include "core/problems.h"
#include "ecs/world.h"

/// Lists as errors each asset that would get a placeholder, at its first use, and each id that no entity has.
/// `name` stands for the scene in messages, and `root` is the project's folder.
void sp_check_references(const sp_world *world, const char *name, const char *root, sp_assets *assets,
                         sp_problems *problems);
