/// Quads on their way to the GPU. Those in a row share a draw call until they need a seventeenth image or another clip.
#pragma once

#include "canvas/plane.h"
#include "render/gl/quads.h"
#include "render/gl/target.h"
#include "render/shaders.h"

#include <string.h>

typedef struct sp_batch_image {
    unsigned texture;
    bool smooth;
} sp_batch_image;

/// sRGB, with premultiplied alpha.
typedef struct sp_ink {
    uint8_t channels[4];
} sp_ink;

/// Set `shaders` in a zeroed one.
typedef struct sp_batch {
    sp_shaders *shaders;
    int draw_calls, quads; ///< Running totals.

    sp_vec2 size; ///< Of the layer that is drawn into.
    sp_rect clip; ///< In its pixels.
    SP_ARRAY(sp_gpu_corner) corners;
    sp_batch_image slots[SP_GPU_QUAD_SLOTS];
    size_t slot_count, slot;
    sp_gpu_quads gpu;
    sp_gpu_buffer pass_uniforms;
} sp_batch;

void sp_batch_deinit(sp_batch *batch);

/// Bracket drawing into a layer, in its pixels from the top left.
void sp_batch_begin(sp_batch *batch, const sp_gpu_layer *layer);
void sp_batch_end(sp_batch *batch);

/// Draws what is waiting, with whatever target, matrix and mode are current.
void sp_batch_flush(sp_batch *batch);

/// For the quads that follow.
void sp_batch_clip(sp_batch *batch, sp_rect clip);
void sp_batch_use(sp_batch *batch, sp_batch_image image);

/// Appends a quad whose four corners the caller fills in, all but their slots.
sp_gpu_corner *sp_batch_add(sp_batch *batch);

/// Appends `box` as the mapping places it, showing that part (0..1) of the image, unless it is out of sight.
/// If it `snaps` and is upright, its edges go to the nearest between pixels.
void sp_batch_add_box(sp_batch *batch, const sp_mapping *mapping, sp_rect box, sp_rect part, sp_ink ink, bool snaps);

/// False only if none of the box would be drawn.
bool sp_batch_sees(const sp_batch *batch, const sp_mapping *mapping, sp_rect box);

sp_ink sp_ink_of(sp_color color, double opacity);

static inline bool sp_mapping_is_upright(const sp_mapping *m)
{
    return m->right.y == 0 && m->down.x == 0;
}

static inline void sp_corner_set(sp_gpu_corner *corner, sp_vec2 position, sp_vec2 uv, sp_ink ink)
{
    corner->position[0] = (float)position.x;
    corner->position[1] = (float)position.y;
    corner->position[2] = 0;
    corner->uv[0] = (float)uv.x;
    corner->uv[1] = (float)uv.y;
    memcpy(corner->color, ink.channels, sizeof corner->color);
}
