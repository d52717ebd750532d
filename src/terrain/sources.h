/// Keeping a land true to its component and its files, with as little work as each change needs.
#pragma once

#include "asset/assets.h"
#include "terrain/strips.h"
#include "terrain/strokes.h"

/// What a land was last made from. A zeroed one stands for nothing.
typedef struct sp_sources {
    uint64_t original, colors, trees; ///< Hashes.
    uint64_t looks;                   ///< Of all but the heights and strokes that bears on how every tile is built.
    uint64_t strokes;
    size_t stroke_count;
} sp_sources;

/// Whether a file that the terrain names is no longer what the land was made from.
bool sp_sources_files_changed(const sp_sources *sources, sp_assets *assets, const sp_terrain *terrain);

/// Returns an area outside which no height has changed. A map that does not load is logged; the land then keeps the
/// heights that it had, or is level.
sp_patch sp_sources_follow(sp_sources *sources, sp_assets *assets, const sp_terrain *terrain, sp_land *land);
