/// The programs made from shaders/. Each variant is compiled when it is first used.
#pragma once

#include "core/text.h"
#include "render/gl/program.h"
#include "render/renderer.h"

typedef enum sp_shader_kind {
    SP_SHADER_DEPTH,
    SP_SHADER_SKY,
    SP_SHADER_SURFACE,
    SP_SHADER_LINES,
} sp_shader_kind;

/// A variant is a set of these; each defines a macro. The first three are 1 << sp_map_kind.
typedef enum sp_shader_option {
    SP_WITH_COLOR_MAP = 1 << 0,
    SP_WITH_SPECULAR_MAP = 1 << 1,
    SP_WITH_NORMAL_MAP = 1 << 2,
    SP_WITH_SHADOWS = 1 << 3,
    SP_WITH_WIDE_SHADOW_FILTER = 1 << 4,
    SP_WITH_LAMPS = 1 << 5,
    SP_WITH_BLENDING = 1 << 6,
    SP_WITH_SEE_THROUGH = 1 << 7,
} sp_shader_option;

typedef struct sp_shaders {
    sp_text constants; ///< As lines of #define.
    SP_ARRAY(struct sp_shader_variant) variants;
} sp_shaders;

void sp_shaders_init(sp_shaders *shaders, const sp_shader_constant *constants, size_t constant_count);
void sp_shaders_deinit(sp_shaders *shaders);

/// Makes the variant current. False if it does not compile, which is logged once.
bool sp_shaders_use(sp_shaders *shaders, sp_shader_kind kind, unsigned options);
