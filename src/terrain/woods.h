/// Where trees stand. Each square of a lattice has one or none, whatever tile asks.
#pragma once

#include "terrain/tile.h"

/// Trees a hectare, on ground of that level.
double sp_woods_density(const sp_tile *tile, sp_vec2 at, double level);

/// Adds the tile's trees, on the ground of `plot`.
void sp_woods_plant(const sp_tile *tile, const sp_plot *plot, sp_structure *structure);
