#include "render/variants.h"

#include "render/shaders.h"

enum {
    ANY_BENDING = SP_WITH_MORPHS | SP_WITH_1_BONE | SP_WITH_2_BONES | SP_WITH_4_BONES | SP_WITH_8_BONES,
    ANY_SHAPE = SP_WITH_GENERALITY | ANY_BENDING | SP_WITH_BOX_TILING | SP_WITH_CUT_OUT,

    /// These change nothing, or next to nothing, when they are given neutral maps and numbers.
    HARMLESS = SP_WITH_ANY_MAP | SP_WITH_SHADOWS | SP_WITH_WIDE_SHADOW_FILTER | SP_WITH_LAMPS | SP_WITH_VERTEX_COLORS |
               SP_WITH_CUT_OUT | SP_WITH_DITHER | SP_WITH_TWO_SIDES | SP_WITH_METAL | SP_WITH_WETNESS |
               (ANY_BENDING & ~SP_WITH_1_BONE),

    DEAR = SP_WITH_ANY_MAP | SP_WITH_SHADOWS | SP_WITH_LAMPS | SP_WITH_WETNESS | SP_WITH_METAL | SP_WITH_GENERALITY,
};

unsigned sp_general_depth_options(void)
{
    return ANY_SHAPE | SP_WITH_COLOR_MAP | SP_WITH_VERTEX_COLORS;
}

unsigned sp_general_pipeline_options(void)
{
    return ANY_SHAPE | SP_WITH_DITHER;
}

static unsigned general_surface_options(void)
{
    return sp_general_depth_options() | SP_WITH_DITHER | SP_WITH_EMISSIVE_MAP | SP_WITH_BLENDING | SP_WITH_EVEN_ALPHA;
}

unsigned sp_general_unlit_options(void)
{
    return general_surface_options() | SP_WITH_NO_LIGHT;
}

unsigned sp_general_lit_options(unsigned shadow_options)
{
    return general_surface_options() | shadow_options | (HARMLESS & ~(unsigned)SP_WITH_WIDE_SHADOW_FILTER);
}

bool sp_variant_stands_in(unsigned has, unsigned wanted)
{
    unsigned harmful = has & SP_WITH_GENERALITY ? SP_WITH_NO_LIGHT : ~(unsigned)HARMLESS;
    return (wanted & ~has) == 0 && (has & ~wanted & harmful) == 0;
}

int sp_variant_cost(unsigned options)
{
    return __builtin_popcount(options) + 4 * __builtin_popcount(options & DEAR);
}
