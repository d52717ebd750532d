/// Off-screen images to draw into.
#pragma once

#include "core/error.h"
#include "model/image.h"

typedef enum sp_gpu_layer_format {
    SP_GPU_BYTES,
    SP_GPU_HALF_FLOATS,
    SP_GPU_DEPTH,
    SP_GPU_BGRA, ///< See render/gl/quads.h.
} sp_gpu_layer_format;

/// An image of one sample a pixel, which shaders can also read. It is smooth, and its edges stretch outwards.
typedef struct sp_gpu_layer {
    int width, height;
    unsigned framebuffer, texture;
} sp_gpu_layer;

/// Makes it that size, unless it is already. `format` must be the same in every call.
void sp_gpu_layer_fit(sp_gpu_layer *layer, int width, int height, sp_gpu_layer_format format);
void sp_gpu_layer_deinit(sp_gpu_layer *layer);

void sp_gpu_layer_draw_into(const sp_gpu_layer *layer);
void sp_gpu_layer_bind(const sp_gpu_layer *layer, unsigned unit);

/// From now on, shaders read its alpha as 1.
void sp_gpu_layer_make_opaque(const sp_gpu_layer *layer);

/// Stretches it over another, or if that is NULL over the window's framebuffer, which is left bound.
void sp_gpu_layer_stretch(const sp_gpu_layer *layer, const sp_gpu_layer *over, int width, int height);

/// Opaque. The caller deinits the image.
sp_image sp_gpu_layer_read(const sp_gpu_layer *layer);

/// The picture of a view: sRGB colour and floating-point depth.
typedef struct sp_gpu_target {
    sp_gpu_layer picture; ///< Whole once the frame has ended.
    sp_gpu_layer depths;
    unsigned framebuffer;
    unsigned color_samples, depth_samples; ///< What is drawn into in place of those two, if a pixel has several.
} sp_gpu_target;

bool sp_gpu_target_init(sp_gpu_target *target, int width, int height, int samples, sp_error *err);
void sp_gpu_target_deinit(sp_gpu_target *target);

/// Bracket a frame's drawing. Only depth is cleared, so the frame must cover every pixel.
void sp_gpu_target_begin(const sp_gpu_target *target);
void sp_gpu_target_end(const sp_gpu_target *target);

/// Sends draws to it again, after some have gone elsewhere.
void sp_gpu_target_resume(const sp_gpu_target *target);

/// Its depths so far, for shaders to read. They hold until depth is next written.
const sp_gpu_layer *sp_gpu_target_read_depths(const sp_gpu_target *target);
