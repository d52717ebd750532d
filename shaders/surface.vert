#define SP_VARYING out
#include "frame.glsl"
#include "place.glsl"
#include "surface.glsl"

// Takes a vector of any length, even one whose square would overflow or vanish.
vec3 direction_in_sun_space(vec3 v)
{
    vec3 size = abs(v);
    v /= max(max(size.x, size.y), max(size.z, 1e-36));
    return mat3(frame.sun_from_world) * (v * inversesqrt(max(dot(v, v), 1.0)));
}

// The cofactors turn a normal rightly under shear and uneven scale, and need no inverse; a mirror turns them round.
vec3 turn_normal(Placed placed)
{
    mat3 a = placed.axes;
    vec3 normal = direction_in_sun_space(mat3(cross(a[1], a[2]), cross(a[2], a[0]), cross(a[0], a[1])) * placed.normal);
    bool is_sheet = instance_added.w == 0.0;
#ifdef SP_TWO_SIDED
    bool faces_away = determinant(a) < 0.0; // The fragment stage turns it to the eye.
#else
    bool faces_away = dot(normal, surface.position) > 0.0;
#endif
    return (is_sheet ? faces_away : instance_added.w < 0.0) ? -normal : normal;
}

void copy_instance()
{
    surface.color = instance_color;
#ifdef SP_VERTEX_COLORS
    surface.color *= vertex_color;
#endif
#ifdef SP_EMISSIVE_MAP
    surface.emissive = instance_added.rgb * frame.up.w;
    surface.mapped_emissive = instance_emissive.rgb * frame.up.w;
#else
    surface.emissive = (instance_added.rgb + instance_emissive.rgb) * frame.up.w;
#endif
    surface.highlight = highlight_of(instance_finish.x, instance_finish.y);
#ifdef SP_NEEDS_FINISH
    surface.finish = instance_finish;
#endif
#ifdef SP_EVEN_ALPHA
    surface.alpha = instance_color.a;
#endif
#ifdef SP_DITHER
    surface.presence = instance_emissive.w;
#endif
}

void copy_frame()
{
    surface.sun_color = frame.sun_color.rgb;
    surface.fog = frame.horizon_color;
    surface.air = frame.air.xyz;
#ifdef SP_MIRRORS
    surface.up = frame.up.xyz;
    surface.mirrored = mat3(frame.mirrored[0].rgb, frame.mirrored[1].rgb, frame.mirrored[2].rgb);
#endif
#ifdef SP_TWO_SIDED
    surface.ambient_base = frame.ambient_base.rgb;
#endif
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
    Placed placed = place_vertex();
    surface.position = mat3(frame.sun_from_world) * placed.position;
    surface.normal = turn_normal(placed);
    surface.ambient = ambient_light(surface.normal);
    surface.fog_height = fog_height(placed.position);
#ifdef SP_WET
    surface.ground = frame.ground.xy + placed.position.xz;
#endif
    copy_instance();
    copy_frame();

#if defined(SP_BOX_TILING)
    surface.box_point = box_point(placed);
    surface.box_normal = box_normal();
#elif defined(SP_MAPPED)
    surface.uv = tiled_uv(placed);
#endif
#ifdef SP_NORMAL_MAP
    surface.image_right = direction_in_sun_space(image_right(placed));
    surface.image_up = direction_in_sun_space(image_up(placed));
#endif
}
