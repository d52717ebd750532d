#include "place.glsl"

#ifdef SP_CUT_OUT
out vec2 uv;
out float alpha;
flat out float cutoff;
#endif

void main()
{
    Placed placed = place_vertex();
#ifdef SP_CUT_OUT
    uv = tiled_uv(placed);
    alpha = instance_color.a * vertex_color.a;
    cutoff = instance_finish.w;
#endif
}
