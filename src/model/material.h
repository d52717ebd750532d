/// How a model's surfaces look.
#pragma once

#include "core/array.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SP_NO_TEXTURE = -1,
};

typedef enum sp_wrap {
    SP_WRAP_REPEAT,
    SP_WRAP_CLAMP,
    SP_WRAP_MIRROR,
} sp_wrap;

/// An image, and how it is sampled.
typedef struct sp_texture {
    char *path;              ///< From the model's folder, with forward slashes; only a name if it is embedded.
    SP_ARRAY(uint8_t) bytes; ///< An embedded image's file, such as a PNG; or none.
    sp_wrap wrap_u, wrap_v;
    bool sharp; ///< Its pixels show as squares when it is enlarged.
} sp_texture;

typedef enum sp_map_kind {
    SP_COLOR_MAP,
    SP_SPECULAR_MAP, ///< Red scales the highlights.
    SP_NORMAL_MAP,   ///< In tangent space; green is up.
    SP_EMISSIVE_MAP,
    SP_METAL_ROUGHNESS_MAP, ///< Green scales the roughness, and blue the metal.
    SP_MAP_KIND_COUNT,
} sp_map_kind;

typedef enum sp_alpha_mode {
    SP_ALPHA_OPAQUE, ///< Alpha is ignored.
    SP_ALPHA_CUT_OUT,
    SP_ALPHA_BLENDED,
} sp_alpha_mode;

#define SP_RW_PIPELINE "renderware"

/// How the renderware pipeline lights a material.
typedef struct sp_vertex_lighting {
    bool lit;       ///< The scene's lights count.
    bool modulates; ///< The material's colour counts.
    bool prelit;    ///< Vertex colours are baked light, even if all are white. Any others always are.
    float ambient, diffuse;
    float specular;   ///< No light uses it; it is kept for games that do.
    float reflection; ///< How much of an environment map is added. That takes the specular map's place.
} sp_vertex_lighting;

/// What one of two colours is multiplied by before they are added. The numbers are RenderWare's.
typedef enum sp_blend_factor {
    SP_FACTOR_NONE,
    SP_FACTOR_ZERO,
    SP_FACTOR_ONE,
    SP_FACTOR_SOURCE_COLOR,
    SP_FACTOR_INVERSE_SOURCE_COLOR,
    SP_FACTOR_SOURCE_ALPHA,
    SP_FACTOR_INVERSE_SOURCE_ALPHA,
    SP_FACTOR_DESTINATION_ALPHA,
    SP_FACTOR_INVERSE_DESTINATION_ALPHA,
    SP_FACTOR_DESTINATION_COLOR,
    SP_FACTOR_INVERSE_DESTINATION_COLOR,
    SP_FACTOR_SATURATED_SOURCE_ALPHA,
} sp_blend_factor;

typedef enum sp_texture_layer {
    SP_BASE_LAYER,
    SP_DUAL_LAYER,
    SP_TEXTURE_LAYER_COUNT,
} sp_texture_layer;

/// What the renderware pipeline does to a material's texture. A zeroed one does nothing.
typedef struct sp_material_effects {
    float bumpiness;                     ///< In pixels of the bump map.
    int bump_map;                        ///< Heights, among its model's textures. It counts unless the bumpiness is 0.
    sp_blend_factor source, destination; ///< For the dual map, and for the colour map under it.
    int dual_map;                        ///< It counts unless `source` is SP_FACTOR_NONE.
    uint32_t motions[SP_TEXTURE_LAYER_COUNT]; ///< Among its model's, plus 1; or 0.
} sp_material_effects;

static inline bool sp_has_material_effects(const sp_material_effects *effects)
{
    return effects->bumpiness != 0 || effects->source != SP_FACTOR_NONE || effects->motions[SP_BASE_LAYER] != 0;
}

typedef struct sp_material {
    char *name;
    char *pipeline;    ///< Its name, which the model owns; or NULL.
    float color[4];    ///< Linear.
    float emissive[3]; ///< Linear.
    float roughness, metallic, specular;
    int maps[SP_MAP_KIND_COUNT]; ///< Among its model's textures, or SP_NO_TEXTURE.
    sp_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool two_sided, unlit;
    sp_vertex_lighting vertex_lighting;
    sp_material_effects effects;
} sp_material;

/// Plain white paint, with no name.
#define SP_MATERIAL_DEFAULTS                                                                                           \
    ((sp_material){.color = {1, 1, 1, 1},                                                                              \
                   .roughness = 0.6F,                                                                                  \
                   .specular = 0.25F,                                                                                  \
                   .maps = {SP_NO_TEXTURE, SP_NO_TEXTURE, SP_NO_TEXTURE, SP_NO_TEXTURE, SP_NO_TEXTURE},                \
                   .vertex_lighting = {.lit = true, .modulates = true, .ambient = 1, .diffuse = 1, .specular = 1},     \
                   .alpha_cutoff = 0.5F})
