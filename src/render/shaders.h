/// The programs made from shaders/. Until loading ends, each variant is compiled when it is first used; after that,
/// the cheapest one that will do stands in for it.
#pragma once

#include "core/text.h"
#include "render/gl/program.h"
#include "render/pipelines/catalog.h"
#include "render/renderer.h"

typedef enum sp_shader_kind {
    SP_SHADER_DEPTH,
    SP_SHADER_SKY,
    SP_SHADER_SURFACE,
    SP_SHADER_LINES,
    SP_SHADER_GLOW,
    SP_SHADER_BLUR,
    SP_SHADER_BLOOM,
    SP_SHADER_OCCLUSION,
    SP_SHADER_SHADE,
    SP_SHADER_CANVAS,
    SP_SHADER_SPRITE, ///< This and the four below have one variant each, with no options.
    SP_SHADER_RAIN,
    SP_SHADER_DECAL,
    SP_SHADER_WATER,
    SP_SHADER_MURK,
} sp_shader_kind;

/// A variant is a set of these; each defines a macro. The first five are 1 << sp_map_kind.
typedef enum sp_shader_option {
    SP_WITH_COLOR_MAP = 1 << 0,
    SP_WITH_SPECULAR_MAP = 1 << 1,
    SP_WITH_NORMAL_MAP = 1 << 2,
    SP_WITH_EMISSIVE_MAP = 1 << 3,
    SP_WITH_METAL_ROUGHNESS_MAP = 1 << 4,
    SP_WITH_SHADOWS = 1 << 5,
    SP_WITH_WIDE_SHADOW_FILTER = 1 << 6,
    SP_WITH_LAMPS = 1 << 7,
    SP_WITH_BLENDING = 1 << 8,
    SP_WITH_SEE_THROUGH = 1 << 9,
    SP_WITH_VERTEX_COLORS = 1 << 10,
    SP_WITH_CUT_OUT = 1 << 11,
    SP_WITH_EVEN_ALPHA = 1 << 12, ///< Only the instance's alpha counts.
    SP_WITH_DITHER = 1 << 13,
    SP_WITH_NO_LIGHT = 1 << 14,
    SP_WITH_TWO_SIDES = 1 << 15,
    SP_WITH_METAL = 1 << 16, ///< Or polish: it mirrors the sky.
    SP_WITH_MORPHS = 1 << 17,
    SP_WITH_1_BONE = 1 << 18, ///< For each vertex. Each of these four comes with those before it.
    SP_WITH_2_BONES = 1 << 19,
    SP_WITH_4_BONES = 1 << 20,
    SP_WITH_8_BONES = 1 << 21,
    SP_WITH_BOX_TILING = 1 << 22, ///< Only with a map.
    SP_WITH_CLOUDS = 1 << 23,
    SP_WITH_NIGHT = 1 << 24,     ///< Only with clouds.
    SP_WITH_LIGHTNING = 1 << 25, ///< Only with night.
    SP_WITH_WETNESS = 1 << 26,
    SP_WITH_SLOTS = 1 << 27,
    SP_WITH_SOFTWARE = 1 << 28,         ///< Only with slots.
    SP_WITH_MATERIAL_EFFECTS = 1 << 29, ///< Only for the renderware pipeline.
    SP_WITH_GENERALITY = 1 << 30,       ///< Each draw call says whether it wants a skin, box tiling and blending.

    SP_WITH_ANY_MAP = SP_WITH_SHADOWS - 1,
} sp_shader_option;

typedef struct sp_shader_variant {
    sp_shader_kind kind;
    sp_pipeline_id pipeline; ///< Of a surface.
    unsigned options;
    sp_gpu_program program; ///< Empty if it did not compile.
    uint64_t digest;        ///< Of the text that was last tried.
} sp_shader_variant;

typedef struct sp_shaders {
    const sp_catalog *catalog;
    sp_text constants; ///< As lines of #define.
    SP_ARRAY(sp_shader_variant) variants;
    bool is_loaded, is_software;
    int compiled;          ///< A running total of programs.
    sp_problems *problems; ///< Where errors go, in place of the log.
    sp_map reported;
} sp_shaders;

void sp_shaders_init(sp_shaders *shaders, const sp_catalog *catalog, const sp_shader_constant *constants,
                     size_t constant_count);
void sp_shaders_deinit(sp_shaders *shaders);

/// Compiles a variant, unless that has been done. If a project's files break it, that is reported once, and it is
/// made from the engine's own.
void sp_shaders_prepare(sp_shaders *shaders, sp_shader_kind kind, sp_pipeline_id pipeline, unsigned options);

/// The canvas's variant for several images.
static inline unsigned sp_shaders_slot_options(const sp_shaders *shaders)
{
    return SP_WITH_SLOTS | (shaders->is_software ? SP_WITH_SOFTWARE : 0);
}

/// Prepares both of the canvas's variants.
void sp_shaders_prepare_canvas(sp_shaders *shaders);

/// The same for each variant of every kind but surfaces and depth.
void sp_shaders_prepare_passes(sp_shaders *shaders);

/// Makes the variant, or one that stands in for it, current. Borrowed until the next call; NULL if none compiles.
const sp_shader_variant *sp_shaders_pick(sp_shaders *shaders, sp_shader_kind kind, sp_pipeline_id pipeline,
                                         unsigned options);

/// The same for a pass.
bool sp_shaders_use(sp_shaders *shaders, sp_shader_kind kind, unsigned options);

/// Compiles again each variant whose text has changed. One that has broken keeps its last good program.
void sp_shaders_reload(sp_shaders *shaders);
