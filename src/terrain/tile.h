/// Building one square of a terrain, on any thread.
#pragma once

#include "built/plant.h"
#include "built/works.h"
#include "terrain/plot.h"
#include "terrain/strokes.h"

/// How trees are shown, from near to far.
typedef struct sp_tile {
    sp_blueprint blueprint;
    sp_land land;
    sp_strips strips; ///< Those that reach it.
    sp_strokes marks; ///< Likewise.
    int first_x, first_z, cells;
    int step; ///< At 1 it is solid, and at 0 nothing is built.
    sp_tree_detail trees;
    bool is_remote; ///< It is seen only from so far off that deep skirts cost less than fitted ones.
} sp_tile;

/// Holds the land. The caller fills in the rest; the blueprint's `destroy` frees it.
sp_tile *sp_tile_create(const sp_land *land);

/// The part of the land that it covers.
sp_patch sp_tile_patch(const sp_tile *tile);
