/// The off-screen picture: sRGB colour and floating-point depth.
#pragma once

#include "core/error.h"
#include "model/image.h"

typedef struct sp_gpu_target {
    int width, height;
    unsigned framebuffer, color, depth;
    unsigned resolved_framebuffer, resolved_color; ///< Only with several samples a pixel.
} sp_gpu_target;

bool sp_gpu_target_init(sp_gpu_target *target, int width, int height, int samples, sp_error *err);
void sp_gpu_target_deinit(sp_gpu_target *target);

/// Bracket a frame's drawing. Only depth is cleared, so the frame must cover every pixel.
void sp_gpu_target_begin(const sp_gpu_target *target);
void sp_gpu_target_end(const sp_gpu_target *target);

/// Stretches the picture over the window's framebuffer, and leaves that bound.
void sp_gpu_target_present(const sp_gpu_target *target, int width, int height);

/// The caller deinits the image.
sp_image sp_gpu_target_read(const sp_gpu_target *target);
