#include "box.glsl"

#ifdef SP_CUT_OUT
layout(binding = 0) uniform sampler2D color_map;

in float alpha;
flat in float cutoff;
#endif
#if defined(SP_BOX_TILING)
in vec4 point_in_box;
in vec3 normal_in_box;
#elif defined(SP_COLOR_MAP)
in vec2 uv;
#endif

void main()
{
#ifdef SP_CUT_OUT
    float coverage = alpha;
#if defined(SP_BOX_TILING)
    coverage *= texture(color_map, box_uv(point_in_box, normal_in_box)).a;
#elif defined(SP_COLOR_MAP)
    coverage *= texture(color_map, uv).a;
#endif
    if (coverage < cutoff) {
        discard;
    }
#endif
}
