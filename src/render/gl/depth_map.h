/// Square layers of depth, which a shader reads as a sampler2DArrayShadow that repeats.
#pragma once

enum {
    SP_GPU_MAX_LAYERS = 8,
};

typedef struct sp_gpu_depth_map {
    unsigned texture;
    unsigned framebuffers[SP_GPU_MAX_LAYERS];
} sp_gpu_depth_map;

/// Texels of one layer.
typedef struct sp_gpu_patch {
    int layer, x, y, width, height;
} sp_gpu_patch;

void sp_gpu_depth_map_init(sp_gpu_depth_map *map, int side, int layer_count);
void sp_gpu_depth_map_deinit(sp_gpu_depth_map *map);

void sp_gpu_depth_map_clear(const sp_gpu_depth_map *map, sp_gpu_patch patch);
void sp_gpu_depth_map_copy(const sp_gpu_depth_map *to, const sp_gpu_depth_map *from, sp_gpu_patch patch);

/// Sends draws to the patch.
void sp_gpu_depth_map_target(const sp_gpu_depth_map *map, sp_gpu_patch patch);

void sp_gpu_depth_map_bind(const sp_gpu_depth_map *map, unsigned unit);
