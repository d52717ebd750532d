/// How one entity's surfaces look: its model's materials, with all that its Mesh changes about them.
#pragma once

#include "asset/assets.h"
#include "core/map.h"
#include "render/gl/texture.h"
#include "render/pipelines/catalog.h"
#include "scene/mesh.h"

typedef struct sp_effect_map {
    sp_asset_id image;
    sp_gpu_sampling sampling;
} sp_effect_map;

typedef struct sp_surface {
    sp_asset_id maps[SP_MAP_KIND_COUNT];
    sp_gpu_sampling sampling[SP_MAP_KIND_COUNT];
    float color[4];    ///< Linear, and tinted.
    float emissive[3]; ///< Linear. The posture's glow and the emissive map scale it.
    float roughness, specular, metallic;
    float cutoff;             ///< Below this alpha, a cut-out is a hole and a blended surface casts no shadow.
    sp_alpha_mode alpha_mode; ///< The material's own.
    bool translucent;         ///< It is blended, whether for the material's sake or the Mesh's.
    bool two_sided, unlit, hidden;
    sp_pipeline_id pipeline;
    sp_vertex_lighting vertex_lighting;
    bool has_effects, has_moving_image; ///< Only under the renderware pipeline.
    sp_effect_map bump_map, dual_map;
} sp_surface;

/// A zeroed look is empty.
typedef struct sp_look {
    sp_surface plain;      ///< For sections that have no material.
    sp_surface *materials; ///< One for each of the model's.
    float emissive[3];     ///< Linear; the Mesh's, which every surface adds.
    float emissive_strength;
    bool only_at_night;
    sp_vec2 tile_size;
    uint64_t outline; ///< A hash of all in it that shapes shadows.
} sp_look;

/// Starts loading the images. `warned` remembers which names in Mesh.Materials have been reported as unknown.
void sp_look_set(sp_look *look, const sp_mesh *mesh, sp_assets *assets, sp_catalog *catalog, sp_asset_id id,
                 sp_map *warned);
void sp_look_deinit(sp_look *look);

static inline const sp_surface *sp_look_surface(const sp_look *look, const sp_section *section)
{
    return section->material == SP_NO_MATERIAL ? &look->plain : &look->materials[section->material];
}

/// Whichever part is missing, the checker shows as the colour, where it cannot be overlooked.
void sp_surface_show_checker(sp_surface *surface);
