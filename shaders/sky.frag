#define SP_VARYING in
#include "sky.glsl"

out vec4 pixel;

void main()
{
    float per_length = inversesqrt(dot(sky.ray, sky.ray));
    float height = max(sky.rise * per_length, 0.0);
    float haze = (1.0 - height) * (1.0 - height);
    vec3 color = mix(sky.zenith, sky.horizon, haze * haze);

    float sunward = max(sky.ray.z * per_length, 0.0);
    float off_sun = 1.0 - sunward;
    float glow = 0.55 / (1.0 + 500.0 * off_sun) + 0.3 * sunward / (1.0 + 12.0 * off_sun);
    float disc = max((0.0003 - off_sun) * 5000.0, 0.0);
    // The glow dies away at the horizon, where the sky must meet the fog's one colour.
    float share = min(glow + disc, 1.0) * min(height * 16.0, 1.0);
    pixel = vec4(color + sky.sun * share * (1.0 - color), 1.0);
}
