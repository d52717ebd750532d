/// The lie of a generated city's land: an island with a coast to the south (+Z), a plain, a river and hills.
#pragma once

#include "city/ground.h"
#include "road/line.h"

#define SP_RIVER_HALF_WIDTH 19.0

/// From the shore to the boulevard along it.
#define SP_BEACH_DEPTH 85.0

/// The avenues cut the city into a warped lattice of districts. Row 0 is on the coast.
typedef struct sp_island {
    uint64_t seed;
    double radius;
    int columns, rows;
    int downtown_column, river_column, lake_row;
    int towards_docks; ///< 1 or -1: the way along the columns from downtown to the river, and on to the docks.
    sp_line river, limit;
    sp_region within_limit;
    sp_vec2 lake;
    double lake_radius;
} sp_island;

sp_island sp_island_of(uint64_t seed, double size);
void sp_island_deinit(sp_island *land);

/// Where a point of the lattice is. Whole numbers are on avenues.
sp_vec2 sp_island_place(const sp_island *land, double column, double row);

/// The Z of the shore.
double sp_island_shore(const sp_island *land, double x);

/// The gentle height that streets follow.
double sp_island_level(const sp_island *land, sp_vec2 point);

/// How far a point is from the river and the lake; below 0 in them.
double sp_island_to_river(const sp_island *land, sp_vec2 point);

/// Smooth, with features about `size` apart, and mostly within 0.6 of 0. Each `kind` is different.
double sp_island_noise(const sp_island *land, sp_vec2 point, double size, int kind);

/// The land as nature left it.
sp_ground sp_island_ground(const sp_island *land);
