// The pipeline "NAME": give a Mesh that Pipeline. Saving this file shows the change in a running game.
#include "pipeline.glsl"

void main()
{
    vec4 color = shaded.color * texture(color_map, uv());
    float sunlight = max(dot(surface_normal(), lighting.to_sun.xyz), 0.0);
    color.rgb *= lighting.ambient.rgb + 0.7 * lighting.sun_color.rgb * sunlight;
    finish_pixel(color);
}
