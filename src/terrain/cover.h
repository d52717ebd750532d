/// The ground's colour.
#pragma once

#include "terrain/tile.h"

/// In sRGB, from 0 to 1.
sp_vec3 sp_cover_color(const sp_tile *tile, sp_vec3 position, sp_vec3 normal);
