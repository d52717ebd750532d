/// Drawing sprites and tile maps, and keeping their images on the GPU.
#pragma once

#include "canvas/sprite.h"
#include "canvas/tile_map.h"
#include "render/canvas/batch.h"
#include "render/stock.h"

/// Set `batch` and `stock` in a zeroed one.
typedef struct sp_pictures {
    sp_batch *batch;
    sp_stock *stock;                         ///< Says which images have loaded.
    SP_ARRAY(struct sp_canvas_image) images; ///< By asset id.
    const char *last_path;                   ///< Most sprites in a row share one, so it is not looked up again.
    sp_asset_id last_id;
} sp_pictures;

void sp_pictures_deinit(sp_pictures *pictures);

/// Before each frame's first picture.
void sp_pictures_begin(sp_pictures *pictures);

/// Makes the image the batch's current one. NULL for an empty path, or while it is loading.
const sp_image *sp_pictures_use(sp_pictures *pictures, const char *path, bool smooth);

/// The mapping is from the entity's pixels to the layer's.
void sp_pictures_draw(sp_pictures *pictures, const sp_picture *picture, const sp_mapping *mapping, double opacity);
void sp_pictures_draw_tiles(sp_pictures *pictures, const sp_tile_map *map, const sp_mapping *mapping, double opacity,
                            double seconds);
