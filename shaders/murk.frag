// The water between an eye that is in it and what that sees.
#include "water.glsl"

out vec4 pixel;

void main()
{
    vec3 ray = ray_through(gl_FragCoord.xy);
    float to_surface = ray.y > 0.0 ? max(given.own[0].y, 0.0) / ray.y : 1e9;
    float thickness = min(depth_at(ivec2(gl_FragCoord.xy)), to_surface) * length(ray);
    // Less than from above, or a swimmer would see nothing.
    float murk = mix(0.3, 1.0, murk_of(0.35 * thickness));
    pixel = vec4(shown_as(given.own[2].rgb * open_air_light(0.6 * max(frame.up.z, 0.0))), 1.0) * murk;
}
