/// Drawing text, from an atlas of glyphs at the sizes at which they are seen.
#pragma once

#include "canvas/text.h"
#include "core/map.h"
#include "render/canvas/batch.h"
#include "render/gl/texture.h"

/// Set `batch` in a zeroed one.
typedef struct sp_glyphs {
    sp_batch *batch;
    sp_gpu_texture atlas;
    int next_x, shelf_y, shelf_height;
    SP_ARRAY(struct sp_atlas_entry) entries;
    sp_map entry_by_hash;
} sp_glyphs;

void sp_glyphs_deinit(sp_glyphs *glyphs);

/// Makes the atlas the batch's current image, and returns a point of it that is white, so that shapes share it.
sp_vec2 sp_glyphs_use_white(sp_glyphs *glyphs);

/// The mapping is from the entity's pixels to the layer's.
void sp_glyphs_draw(sp_glyphs *glyphs, const sp_world *world, const sp_text_2d *text, const sp_mapping *mapping,
                    double opacity);
