/// What brushes do.
#pragma once

#include "terrain/land.h"

typedef SP_ARRAY(sp_terrain_stroke) sp_strokes;

/// Any other stroke is a mark, which is looked at whenever its place is built.
static inline bool sp_stroke_sculpts(const sp_terrain_stroke *stroke)
{
    return stroke->tool != SP_TERRAIN_PAINT && stroke->tool != SP_TERRAIN_SCATTER;
}

/// 1 in its middle, and 0 from its radius on.
double sp_stroke_weight(const sp_terrain_stroke *stroke, sp_vec2 at);

uint64_t sp_stroke_hash(uint64_t hash, const sp_terrain_stroke *stroke);

void sp_stroke_sculpt(const sp_terrain_stroke *stroke, sp_land *land);
