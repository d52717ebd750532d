// The fragment stage of a pipeline that has none of its own: the vertices' colour times the texture.
#include "pipeline.glsl"

void main()
{
    finish_pixel(shaded.color * texture(color_map, uv()));
}
