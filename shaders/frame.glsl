// What is the same for a whole frame; sp_frame_uniforms in src/render/uniforms.h mirrors it.
// Shading happens in sun space: the origin is the eye, and +Z points at the sun. Light is linear.
layout(std140, binding = 0) uniform Frame {
    mat4 sun_from_world;
    mat4 sun_from_screen; // Turns (x, y, 1), with x and y from -1 to 1, into a ray.
    vec4 up;
    vec4 sun_color;
    vec4 sky_color;       // sRGB.
    vec4 horizon_color;   // sRGB. w: the fog's density, for exp2 and negated.
    vec4 ambient_base;
    mat4 ambient_slope;   // What a normal adds to ambient_base.
    vec4 mirrored[3];     // What a mirror shows of the ground, the horizon and the sky overhead.
    vec4 shadow_origin;   // The eye's place in the finest cascade: u, v and depth.
    vec4 shadow_scale;    // u and v a metre in the finest cascade; depth a metre; 2 / its radius; its texel in metres.
    vec4 shadow_reach;    // The furthest distance; 1 / the length of the fade before it; one texel in u.
    vec4 cluster_scale;   // Clusters a pixel across and up; slices a metre at first; the last slice.
    ivec4 cluster_stride; // Between rows, and between slices.
} frame;

vec3 ambient_light(vec3 normal)
{
    return frame.ambient_base.rgb + mat3(frame.ambient_slope) * normal;
}

// The picture holds sRGB. This fit is within a third of one step in 255, at a fraction of pow's cost.
vec3 encode_srgb(vec3 light)
{
    vec3 root = sqrt(light - 0.0013);
    vec3 curve = ((0.12404 * root - 0.36554) * root + 1.25667) * root - 0.01363;
    return mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308)));
}
