/// The small town that `sprawl new` makes: streets, buildings, a player and cars, all from the built-in shapes.
#pragma once

#include "ecs/world.h"

/// Fills an empty world, and writes the images that it uses under `root`/assets. The same seed gives the same bytes.
bool sp_town_build(sp_world *world, uint64_t seed, const char *root, sp_error *err);
