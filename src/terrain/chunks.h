/// Cutting a land into squares, and knowing what bears on each.
///
/// Near the eye the ground is shown by chunks. Further off, a region stands in for sixteen of them, in one draw.
#pragma once

#include "terrain/tile.h"

enum {
    SP_CHUNK_CELLS = 32,
    SP_REGION_CHUNKS = 4, ///< Along a side.
};

typedef SP_ARRAY(uint32_t) sp_indices;

typedef struct sp_chunk {
    sp_entity site;
    sp_indices strips, marks; ///< Those that reach it, among the terrain's strips and strokes.
    uint64_t heights_hash, strips_hash, marks_hash;
    uint64_t built_hash;    ///< Of all that its site was last told of.
    double lowest, highest; ///< Before grading.
} sp_chunk;

/// The chunks, or the regions.
typedef struct sp_tier {
    int cells; ///< Along a square's side.
    int columns, rows;
    SP_ARRAY(sp_chunk) squares;
} sp_tier;

void sp_tier_init(sp_tier *tier, const sp_land *land, int cells);
void sp_tier_deinit(sp_tier *tier);

/// Each takes in one kind of change.
void sp_tier_measure_heights(sp_tier *tier, const sp_land *land, sp_patch changed);
void sp_tier_index_strips(sp_tier *tier, const sp_land *land, const sp_strips *strips);
void sp_tier_index_marks(sp_tier *tier, const sp_land *land, const sp_terrain *terrain);

/// Of the ground in one square, in the terrain's space.
sp_bounds sp_tier_bounds(const sp_tier *tier, const sp_land *land, size_t index);

/// The final ground at a point on the land.
double sp_tier_height(const sp_tier *tier, const sp_land *land, const sp_strips *strips, sp_vec2 at);
