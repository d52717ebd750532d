/// A grid of hexagons on a plan, whose corners point along Z.
#pragma once

#include "core/vec2.h"

/// Axial coordinates: Q counts along +X, and R along the rows towards +Z. Each row is half a tile further along.
typedef struct sp_hex {
    int q, r;
} sp_hex;

static inline bool sp_hex_equal(sp_hex a, sp_hex b)
{
    return a.q == b.q && a.r == b.r;
}

/// `size` is from a tile's middle to its corners.
sp_hex sp_hex_at(double size, sp_vec2 point);
sp_vec2 sp_hex_centre(double size, sp_hex hex);

/// Both count round from 0 to 5. Side N lies between corners N and N + 1, and neighbour N beyond it.
sp_vec2 sp_hex_corner(double size, sp_hex hex, int corner);
sp_hex sp_hex_neighbour(sp_hex hex, int side);
