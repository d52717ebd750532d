/// What the canvas needs of the GPU: streamed quads, and images with premultiplied alpha.
/// Images and layers are BGRA, since only there does llvmpipe draw quads as rectangles.
#pragma once

#include "model/image.h"
#include "render/gl/buffer.h"

#include <stdbool.h>

enum {
    SP_GPU_QUAD_SLOTS = 16,    ///< Images in one draw call.
    SP_GPU_MOST_QUADS = 32768, ///< In one draw call.
};

/// shaders/canvas.vert reads it.
typedef struct sp_gpu_corner {
    float position[3];
    float uv[2];
    uint8_t color[4]; ///< Premultiplied.
    float slot;
} sp_gpu_corner;

typedef struct sp_gpu_quads {
    unsigned layout;
    unsigned samplers[2]; ///< Sharp and smooth.
    sp_gpu_buffer corners, indices;
} sp_gpu_quads;

void sp_gpu_quads_deinit(sp_gpu_quads *quads);

void sp_gpu_quads_bind(sp_gpu_quads *quads, unsigned slot, unsigned texture, bool smooth);

/// Each quad's four corners go round it.
void sp_gpu_quads_draw(sp_gpu_quads *quads, const sp_gpu_corner *corners, size_t quad_count);

/// Keeps draws to a box, counted from the bottom left, until sp_gpu_unclip.
void sp_gpu_clip(int x, int y, int width, int height);
void sp_gpu_unclip(void);

/// Fills what is drawn into, or the clipped part of it.
void sp_gpu_clear(float red, float green, float blue);

/// Returns the name of a clear image with one level.
unsigned sp_gpu_bgra_create(int width, int height);

/// Premultiplies the image, and puts it there.
void sp_gpu_bgra_write(unsigned texture, int x, int y, const sp_image *image);

void sp_gpu_bgra_make_mipmaps(unsigned texture);
