/// Images on the GPU. They repeat, and have mipmaps.
#pragma once

#include "model/image.h"

#include <stdbool.h>

typedef struct sp_gpu_filter {
    bool blend_mipmaps;
    int anisotropy; ///< 1 for none.
} sp_gpu_filter;

typedef struct sp_gpu_texture {
    unsigned name;
} sp_gpu_texture;

/// A shader reads an sRGB image as linear light, and any other as it is.
void sp_gpu_texture_init(sp_gpu_texture *texture, const sp_image *image, bool srgb, sp_gpu_filter filter);
void sp_gpu_texture_deinit(sp_gpu_texture *texture);

void sp_gpu_texture_bind(const sp_gpu_texture *texture, unsigned unit);
