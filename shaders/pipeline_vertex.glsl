// The vertex stage's part of pipeline.glsl.
#include "place.glsl"

layout(binding = 15) uniform samplerBuffer vertex_data_table;

// What the pipeline's instance step has stored for this vertex.
vec4 vertex_data()
{
    return texelFetch(vertex_data_table, gl_VertexID);
}

vec3 to_display(vec3 light)
{
    return mix(1.055 * pow(max(light, 1e-9), vec3(1.0 / 2.4)) - 0.055, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

// Takes a vector of any length, even 0.
vec3 direction_of(vec3 v)
{
    vec3 size = abs(v);
    v /= max(max(size.x, size.y), max(size.z, 1e-36));
    return v * inversesqrt(max(dot(v, v), 1.0));
}

// Places the vertex, with its skin and morphs, and fills in gl_Position and all of `shaded`.
void prepare_vertex()
{
    Placed placed = place_vertex();
    mat3 a = placed.axes;
    vec3 normal = direction_of(mat3(cross(a[1], a[2]), cross(a[2], a[0]), cross(a[0], a[1])) * placed.normal);
    bool is_sheet = instance_added.w == 0.0;
    shaded.normal = (is_sheet ? dot(normal, placed.position) > 0.0 : instance_added.w < 0.0) ? -normal : normal;
    shaded.position = placed.position;
    shaded.image_right = direction_of(image_right(placed));
    shaded.image_up = direction_of(image_up(placed));
    shaded.color = vec4(to_display(instance_color.rgb) * to_display(vertex_color.rgb), instance_color.a * vertex_color.a);
#ifdef SP_BOX_TILING
    shaded.box_point = box_point(placed);
    shaded.box_normal = box_normal();
#else
    shaded.box_point = tiled_uv(placed).xyxy;
    shaded.box_normal = vec3(0.0);
#endif
    shaded.glow = to_display(instance_added.rgb);
    shaded.fog_height = fog_height(placed.position);
    shaded.coverage = vec3(instance_color.a, instance_finish.w, instance_emissive.w);
}

// Moves a prepared vertex by so many metres.
void move_vertex(vec3 offset)
{
    shaded.position += offset;
    gl_Position = clip_from_world * vec4(shaded.position, 1.0);
}
