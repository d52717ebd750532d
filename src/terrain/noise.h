/// Hills and lakes from a seed.
#pragma once

#include "terrain/sheet.h"
#include "terrain/terrain.h"

/// Smooth, with features about 1 apart, and mostly within 0.6 of 0.
double sp_noise_at(sp_vec2 place, uint64_t seed);

/// The terrain's heights. The beds of its lakes are below 0.
sp_sheet *sp_noise_heights(const sp_terrain *terrain);

/// The level of the noise, from 0 to 1, that gives this share of HeightScale.
double sp_noise_level_of(double share);
