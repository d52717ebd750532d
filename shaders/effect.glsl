// What the shaders of effects share. Positions are from the eye, along the world's axes, and pixels are premultiplied.
#include "finish.glsl"
#include "frame.glsl"

layout(std140, binding = 1) uniform Pass {
    mat4 clip_from_world;
};

// sp_effect_uniforms in src/render/effects/stage.h mirrors it.
layout(std140, binding = 2) uniform Effect {
    mat4 world_from_screen; // Turns (x, y, 1) into a ray one metre deep. [0].w: a pixel, a metre ahead.
    vec4 lens;              // The picture's width and height; two numbers that turn a stored depth into metres.
    vec4 own[10];           // Each shader explains these.
} given;

layout(binding = 0) uniform sampler2D depths;
layout(binding = 6) uniform usamplerBuffer lamp_lists;
layout(binding = 7) uniform samplerBuffer lamp_table;

// Of the two triangles of a square, from -1 to 1.
vec2 corner_of(int vertex)
{
    return vec2(0x16 >> vertex & 1, 0x34 >> vertex & 1) * 2.0 - 1.0;
}

// How far ahead the opaque surface at a pixel is.
float depth_at(ivec2 pixel)
{
    return given.lens.z / (texelFetch(depths, pixel, 0).r + given.lens.w);
}

vec3 ray_through(vec2 pixel)
{
    return mat3(given.world_from_screen) * vec3(2.0 * pixel / given.lens.xy - 1.0, 1.0);
}

// For what has no one normal: the sky's light from above, and a share of the sun's.
vec3 open_air_light(float sun_share)
{
    return ambient_light(frame.up.xyz) + frame.sun_color.rgb * sun_share;
}

// The lamps' light on a mote that is seen at a pixel, and in `glint` what a mirror there would send along `mirrored`.
// It reads the same tables as lamps.glsl.
vec3 lamplight(vec3 position, vec2 pixel, vec3 mirrored, out vec3 glint)
{
    ivec2 cell = ivec2(clamp(pixel, vec2(0.0), given.lens.xy - 1.0) * frame.cluster_scale.xy);
    float slices = clamp(length(position) * frame.cluster_scale.z, 1.0, frame.cluster_scale.w);
    int cluster = cell.x + cell.y * frame.cluster_stride.x + ((floatBitsToInt(slices) >> 22) - 254) * frame.cluster_stride.y;
    int next = int(texelFetch(lamp_lists, cluster).x);
    position = mat3(frame.sun_from_world) * position;
    mirrored = mat3(frame.sun_from_world) * mirrored;
    vec3 sum = glint = vec3(0.0);
    uint entry;
    do {
        entry = texelFetch(lamp_lists, next++).x;
        int row = int(entry & 0x7fffffffu);
        vec4 place = texelFetch(lamp_table, row);
        vec3 to_lamp = place.xyz - position;
        float range_squared = max(dot(to_lamp, to_lamp), 1e-8);
        to_lamp *= inversesqrt(range_squared);
        float falloff = max(1.0 - range_squared * place.w, 0.0);
        falloff *= clamp(dot(texelFetch(lamp_table, row + 2), vec4(to_lamp, 1.0)), 0.0, 1.0);
        vec3 light = texelFetch(lamp_table, row + 1).rgb * falloff;
        float lobe = 1.0 / (1.0 + 150.0 * (1.0 - dot(to_lamp, mirrored)));
        sum += light * falloff;
        glint += light * lobe * lobe;
    } while (entry < 0x80000000u);
    return sum;
}

// The same for a vertex shader.
vec3 lamplight(vec3 position)
{
    vec4 clip = clip_from_world * vec4(position, 1.0);
    vec3 unused;
    return lamplight(position, (0.5 + 0.5 * clip.xy / max(clip.w, 1e-4)) * given.lens.xy, vec3(0.0), unused);
}

vec3 shown_as(vec3 light)
{
    float excess;
    return encode_srgb(tone_map(light, frame.air.y, excess));
}

float clearness_at(vec3 position)
{
    return clearness(length(position), frame.horizon_color.w, frame.air.x, fog_height(position));
}
