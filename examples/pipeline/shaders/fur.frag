#include "pipeline.glsl"

uniform float layer;

in vec3 root;

void main()
{
    float hair_length = fract(sin(dot(floor(root * 70.0), vec3(1.7, 9.2, 5.3))) * 4375.5);
    if (hair_length < layer) {
        discard;
    }
    vec3 light = lighting.ambient.rgb + 0.7 * lighting.sun_color.rgb * max(dot(surface_normal(), lighting.to_sun.xyz), 0.0);
    finish_pixel(vec4(shaded.color.rgb * light * (0.6 + 0.8 * layer), 1.0));
}
