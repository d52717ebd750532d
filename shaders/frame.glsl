// What is the same for a whole frame; sp_frame_uniforms in src/render/uniforms.h mirrors it.
// Shading happens in sun space: the origin is the eye, and +Z points at the sun, or at night the moon.
// Light is linear, and has been multiplied by the exposure.
layout(std140, binding = 0) uniform Frame {
    mat4 sun_from_world;
    vec4 up;              // w: the exposure.
    vec4 sun_color;
    vec4 air;             // The eye's height in the fog, at least 0; the knee of tone mapping; the wetness.
    vec4 ground;          // The eye's X and Z, wrapped at 256 m; its height in the fog; that height a metre.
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

// Of a point that is given from the eye, along the world's axes.
float fog_height(vec3 position)
{
    return frame.ground.z + frame.ground.w * position.y;
}
