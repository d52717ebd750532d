#include "place.glsl"

#ifdef SP_CUT_OUT
out float alpha;
flat out float cutoff;
#endif
#if defined(SP_BOX_TILING)
out vec4 point_in_box;
out vec3 normal_in_box;
#elif defined(SP_COLOR_MAP)
out vec2 uv;
#endif

void main()
{
    Placed placed = place_vertex();
#ifdef SP_CUT_OUT
    alpha = instance_color.a * vertex_color.a;
    cutoff = instance_finish.w;
#endif
#if defined(SP_BOX_TILING)
    point_in_box = box_point(placed);
    normal_in_box = box_normal();
#elif defined(SP_COLOR_MAP)
    uv = tiled_uv(placed);
#endif
}
