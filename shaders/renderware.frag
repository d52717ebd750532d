// The vertices' colour times the texture, and on top of that an environment map, which has the specular map's place.
#include "pipeline.glsl"

uniform float reflection;

void main()
{
    vec4 color = shaded.color * texture(color_map, uv());
    if (reflection > 0.0) {
        color.rgb += reflection * texture(specular_map, shaded.image_right.xy).rgb;
    }
    finish_pixel(color);
}
