#define SP_VARYING in
#include "sky.glsl"

out vec4 pixel;

// Red is spread evenly from 0 to 1, so that a level in it gives a share of the sky. Green is finer.
layout(binding = 0) uniform sampler2D noise;

#ifdef SP_NIGHT
#include "night.glsl"
#endif

vec3 screen(vec3 under, vec3 light)
{
    return under + light * (1.0 - under);
}

#ifdef SP_CLOUDS
// Its colour, and how much it covers. `glow` is the sunlight that is scattered this way.
vec4 cloud_at(vec3 ray, float height, float glow)
{
    // A layer that curves down to meet the horizon, as the real one does.
    vec2 place = sky.cloud_place.xy + ray.xz * (0.11 / (height + 0.16));
    vec2 here = texture(noise, place).rg;
    float towards_light = texture(noise, place + sky.cloud_place.zw).r;
    float depth = here.r + 0.2 * (here.g - 0.5) - sky.cloud.w;
    float lit = clamp(0.72 + 2.2 * (here.r - towards_light) + 0.25 * (here.g - 0.5) - 0.5 * depth, 0.0, 1.0);
    vec3 shade = mix(0.72 * sky.cloud.rgb, sky.zenith.rgb, 0.3);
    vec3 color = screen(mix(shade, sky.cloud.rgb, lit), sky.sun.rgb * glow * (0.3 + 0.7 * lit));
    return vec4(color, smoothstep(0.0, 0.1, depth) * min(height * 9.0, 1.0));
}
#endif

void main()
{
    vec3 ray = normalize(sky_ray);
    float height = max(ray.y, 0.0);
    float haze = (1.0 - height) * (1.0 - height);
    vec3 color = mix(sky.zenith.rgb, sky.horizon.rgb, haze * haze);

    float sunward = max(dot(ray, sky.to_sun.xyz), 0.0);
    float off_sun = 1.0 - sunward;
    float glow = 0.55 / (1.0 + 500.0 * off_sun) + 0.3 * sunward / (1.0 + 12.0 * off_sun);
    float disc = max((0.0003 - off_sun) * 5000.0, 0.0);
    // The glow dies away at the horizon, where the sky must meet the fog's one colour.
    float clear_of_horizon = min(height * 16.0, 1.0);
    color = screen(color, sky.sun.rgb * min(glow, 1.0) * clear_of_horizon);

    vec3 bodies = (sky.sun.rgb + 0.6 * min(sky.sun.g, sky.sun.b)) * min(disc, 1.0) * min(height * 150.0, 1.0);
#ifdef SP_NIGHT
    bodies += moon_and_stars(ray) * clear_of_horizon;
#endif
    float clearness = exp2(sky.zenith.w / max(height, 1e-4));
    color = screen(mix(sky.horizon.rgb, color, clearness), min(bodies, 1.0) * sqrt(sqrt(clearness)));
#ifdef SP_CLOUDS
    vec4 cloud = cloud_at(ray, height, glow);
    color = mix(color, mix(sky.horizon.rgb, cloud.rgb, clearness), cloud.a);
#endif
#ifdef SP_LIGHTNING
    color = screen(color, lightning(ray));
#endif
    pixel = vec4(color, 1.0);
}
