/// Triangles in memory. They wind anticlockwise as seen from outside.
#pragma once

#include "core/array.h"
#include "model/bounds.h"

enum {
    SP_MAX_DETAIL_LEVELS = 4,
};

typedef struct sp_vertex {
    float position[3];
    float normal[3];
    float tangent[3]; ///< The image's right; its up is normal x tangent.
    float uv[2];      ///< (0, 0) is the image's top left.
    float span[2];    ///< The metres that u and v cover from 0 to 1 on this face, unscaled.
} sp_vertex;

/// A run of indices that draws the whole shape.
typedef struct sp_detail_level {
    uint32_t first_index, index_count;
    double error; ///< How far it strays from the finest level, unscaled.
} sp_detail_level;

/// A zeroed geometry is empty.
typedef struct sp_geometry {
    SP_ARRAY(sp_vertex) vertices;
    SP_ARRAY(uint32_t) indices;
    sp_detail_level levels[SP_MAX_DETAIL_LEVELS]; ///< Finest first.
    int level_count;
    sp_bounds bounds;
    bool fills_bounds; ///< It is a solid box, and so hides whatever is behind its bounds.
    bool two_sided;
    bool wraps; ///< Its image goes all the way round, so only whole repeats meet without a seam.
} sp_geometry;

/// Makes the indices added since the level before into the next level, and brings the bounds up to date.
void sp_geometry_end_level(sp_geometry *geometry, double error);

/// The coarsest level that strays no further than `tolerance`.
int sp_geometry_pick_level(const sp_geometry *geometry, double tolerance);

void sp_geometry_deinit(sp_geometry *geometry);
