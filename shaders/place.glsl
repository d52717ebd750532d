// Puts a vertex of an instance in the world. Every pass does it the same way, so that their depths agree.
#include "attributes.glsl"
#include "box.glsl"
#include "wants.glsl"

layout(std140, binding = 1) uniform Pass {
    mat4 clip_from_world;
};

// Three rows for each bone, which take a vertex all the way to the world; and for each morph, its weight and target.
layout(binding = 9) uniform samplerBuffer posing_table;
// For each target and each vertex, a row that adds to the position and one that adds to the normal.
layout(binding = 10) uniform samplerBuffer morph_table;

invariant gl_Position;

struct Placed {
    vec3 position; // From the eye.
    vec3 normal;   // Still in the geometry's space.
    mat3 axes;     // From there to the world.
};

mat3x4 weighted_bone(uint bone, float weight)
{
    int row = int(instance_bending.x + 3u * bone);
    return mat3x4(texelFetch(posing_table, row), texelFetch(posing_table, row + 1), texelFetch(posing_table, row + 2)) *
           weight;
}

mat3x4 pair_of_bones(int pair)
{
    vec2 weights = unpackUnorm2x16(vertex_weights[pair]);
    return weighted_bone(vertex_bones[pair] & 0xffffu, weights.x) + weighted_bone(vertex_bones[pair] >> 16, weights.y);
}

mat3x4 rows_to_world()
{
#ifdef SP_GENERAL
    if (!wants.skin) {
        return instance_place;
    }
#endif
#if defined(SP_8_BONES)
    return pair_of_bones(0) + pair_of_bones(1) + pair_of_bones(2) + pair_of_bones(3);
#elif defined(SP_4_BONES)
    return pair_of_bones(0) + pair_of_bones(1);
#elif defined(SP_2_BONES)
    return pair_of_bones(0);
#elif defined(SP_1_BONE)
    return weighted_bone(vertex_bones.x & 0xffffu, 1.0);
#else
    return instance_place;
#endif
}

// Sets gl_Position.
Placed place_vertex()
{
    vec3 position = vertex_position;
    vec3 normal = vertex_normal;
#ifdef SP_MORPHS
    for (uint i = 0u; i < instance_bending.z; i++) {
        vec2 morph = texelFetch(posing_table, int(instance_bending.y + i)).xy;
        int row = 2 * (int(morph.y) * int(instance_bending.w) + gl_VertexID);
        position += morph.x * texelFetch(morph_table, row).xyz;
        normal += morph.x * texelFetch(morph_table, row + 1).xyz;
    }
#endif
    mat3x4 rows = rows_to_world();
    position = vec4(position, 1.0) * rows;
    gl_Position = clip_from_world * vec4(position, 1.0);
    return Placed(position, normal, transpose(mat3(rows)));
}

#ifdef SP_BOX_TILING
// A general variant passes ordinary texture coordinates off as those of a box's front.
#ifdef SP_GENERAL
#define SP_IS_BOX wants.box_tiling
#else
#define SP_IS_BOX true
#endif

vec2 tiled_uv(Placed placed);

// From the geometry's axes to ones that have Y up.
mat3 upright()
{
    return instance_tiling.z > 0.0 ? mat3(1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 1.0, 0.0) : mat3(1.0);
}

vec3 box_normal()
{
    return SP_IS_BOX ? upright() * vertex_normal : vec3(0.0, 0.0, 1.0);
}

vec4 box_point(Placed placed)
{
    if (!SP_IS_BOX) {
        return tiled_uv(placed).xxyy * vec4(1.0, 1.0, -1.0, -1.0);
    }
    vec3 stretch = vec3(length(placed.axes[0]), length(placed.axes[1]), length(placed.axes[2]));
    return (upright() * (vertex_position * stretch)).xzyz * instance_tiling.xxyy;
}

vec4 tangent()
{
    return SP_IS_BOX ? vec4(box_image_right(box_normal()) * upright(), 1.0) : vertex_tangent;
}
#else
vec4 tangent()
{
    return vertex_tangent;
}
#endif

vec3 image_right(Placed placed)
{
    return placed.axes * tangent().xyz;
}

vec3 image_up(Placed placed)
{
    return placed.axes * (cross(vertex_normal, tangent().xyz) * tangent().w);
}

// Repeats are counted from the image's bottom left.
vec2 tiled_uv(Placed placed)
{
    vec2 metres = vertex_uv_span.zw * vec2(length(image_right(placed)), length(image_up(placed)));
    vec2 repeats = instance_tiling.xy * metres + instance_tiling.zw;
    return (vertex_uv_span.xy - vec2(0.0, 1.0)) * repeats + vec2(0.0, 1.0);
}
