#define SP_VARYING out
#include "frame.glsl"
#include "place.glsl"
#include "surface.glsl"

layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec3 vertex_tangent;
layout(location = 3) in vec2 vertex_uv;
layout(location = 4) in vec2 vertex_span;
layout(location = 8) in vec4 instance_color;
layout(location = 9) in vec3 instance_emissive;
layout(location = 10) in vec3 instance_finish;
layout(location = 11) in vec4 instance_tiling;

vec3 direction_in_sun_space(vec3 local)
{
    return mat3(frame.sun_from_world) * turn(normalize(local));
}

// A GGX lobe, tamed so that the smoothest surface still has a highlight wider than a pixel.
vec2 highlight(float roughness, float specular)
{
    float width = mix(0.06, 1.0, roughness * roughness);
    return vec2(specular * 0.12 / width, 1.0 / (width * width) - 1.0);
}

void copy_frame()
{
    surface.sun_color = frame.sun_color.rgb;
    surface.fog = frame.horizon_color;
#ifdef SP_SHADOWS
    surface.shadow_origin = frame.shadow_origin.xyz;
    surface.shadow_scale = frame.shadow_scale;
    surface.shadow_reach = frame.shadow_reach.xyz;
#endif
#ifdef SP_LAMPS
    surface.cluster_scale = frame.cluster_scale;
    surface.cluster_stride = frame.cluster_stride.xy;
#endif
}

void main()
{
    surface.position = mat3(frame.sun_from_world) * place_vertex();
    surface.normal = direction_in_sun_space(vertex_normal / instance_scale);
    if (instance_finish.z > 0.0 && dot(surface.normal, surface.position) > 0.0) {
        surface.normal = -surface.normal;
    }
    surface.ambient = ambient_light(surface.normal);
    surface.color = instance_color;
    surface.emissive = instance_emissive;
    surface.highlight = highlight(instance_finish.x, instance_finish.y);
    copy_frame();

#ifdef SP_MAPPED
    vec3 right = vertex_tangent * instance_scale;
    vec3 up = cross(vertex_normal, vertex_tangent) * instance_scale;
    vec2 repeats = instance_tiling.xy * vertex_span * vec2(length(right), length(up)) + instance_tiling.zw;
    surface.uv = vec2(vertex_uv.x, vertex_uv.y - 1.0) * repeats; // Counted from the bottom left.
#endif
#ifdef SP_NORMAL_MAP
    surface.image_right = direction_in_sun_space(right);
    surface.image_up = direction_in_sun_space(up);
#endif
}
