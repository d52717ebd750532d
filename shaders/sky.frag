#include "frame.glsl"

in vec3 ray;
out vec4 pixel;

void main()
{
    vec3 direction = normalize(ray);
    float height = max(dot(direction, frame.up.xyz), 0.0);
    float haze = (1.0 - height) * (1.0 - height);
    haze *= haze;
    vec3 light = mix(frame.sky_color.rgb, frame.horizon_color.rgb, haze * haze * 0.6 + haze * 0.4);

    // The glow dies away at the horizon, where the sky must meet the fog's one colour.
    float off_sun = 1.0 - direction.z;
    float glow = 0.5 / (1.0 + 900.0 * off_sun) + 0.16 / (1.0 + 14.0 * off_sun) * max(direction.z, 0.0);
    float disc = clamp((0.00026 - off_sun) * 16000.0, 0.0, 2.0);
    light += frame.sun_color.rgb * ((glow + disc) * min(height * 14.0, 1.0));
    pixel = vec4(encode_srgb(light), 1.0);
}
