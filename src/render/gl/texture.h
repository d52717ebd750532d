/// Images on the GPU, with mipmaps, and the ways to sample them.
#pragma once

#include "model/image.h"
#include "model/material.h"

typedef struct sp_gpu_filter {
    bool blend_mipmaps;
    int anisotropy; ///< 1 for none.
} sp_gpu_filter;

typedef struct sp_gpu_texture {
    unsigned name;
} sp_gpu_texture;

/// A shader reads an sRGB image as linear light, and any other as it is.
void sp_gpu_texture_init(sp_gpu_texture *texture, const sp_image *image, bool srgb);
void sp_gpu_texture_deinit(sp_gpu_texture *texture);

void sp_gpu_texture_bind(const sp_gpu_texture *texture, unsigned unit);

/// How an image wraps across and down, and whether it is sharp, as one number.
typedef uint8_t sp_gpu_sampling;

enum {
    SP_GPU_SMOOTH_REPEAT = 0,
    SP_GPU_SAMPLING_COUNT = 32,
};

static inline sp_gpu_sampling sp_gpu_sampling_of(sp_wrap wrap_u, sp_wrap wrap_v, bool sharp)
{
    return (sp_gpu_sampling)(wrap_u | wrap_v << 2 | (unsigned)sharp << 4);
}

typedef struct sp_gpu_samplers {
    unsigned names[SP_GPU_SAMPLING_COUNT];
} sp_gpu_samplers;

/// `filter` must be the same in every call.
void sp_gpu_samplers_bind(sp_gpu_samplers *samplers, sp_gpu_sampling sampling, sp_gpu_filter filter, unsigned unit);
void sp_gpu_samplers_deinit(sp_gpu_samplers *samplers);
