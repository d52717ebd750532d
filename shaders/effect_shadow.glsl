// The sun's shadows, for a fragment shader that has no varyings to take the frame's constants from.
struct Shadowing {
    vec3 shadow_origin;
    vec4 shadow_scale;
    vec3 shadow_reach;
} surface;

#include "shadow.glsl"

// `normal` is in sun space.
float sunlight_on(vec3 position, vec3 normal)
{
    if (frame.shadow_reach.x == 0.0) {
        return 1.0;
    }
    surface = Shadowing(frame.shadow_origin.xyz, frame.shadow_scale, frame.shadow_reach.xyz);
    return sunlight_at(mat3(frame.sun_from_world) * position, normal, length(position));
}
