// The standard surface. A software rasteriser runs both sides of a branch, so each option is a variant.
#define SP_VARYING in
#include "frame.glsl"
#include "surface.glsl"

layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D specular_map;
layout(binding = 2) uniform sampler2D normal_map;

out vec4 pixel;

struct Point {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    float range;
};

float highlight_from(Point point, vec3 to_light)
{
    vec3 halfway = to_light + point.to_eye;
    float along = dot(halfway, point.normal);
    float whole = dot(halfway, halfway) + 1e-6;
    float lobe = whole / (whole + max(whole - along * along, 0.0) * surface.highlight.y);
    return lobe * lobe;
}

#ifdef SP_SHADOWS
#include "shadow.glsl"
#endif
#ifdef SP_LAMPS
#include "lamps.glsl"
#endif

void main()
{
    vec3 face_normal = normalize(surface.normal);
    float range = length(surface.position);
    Point point = Point(surface.position, face_normal, surface.position * (-1.0 / range), range);

    vec4 color = surface.color;
    vec3 ambient = surface.ambient;
    float specular = surface.highlight.x;
#ifdef SP_COLOR_MAP
    color *= texture(color_map, surface.uv);
#endif
#ifdef SP_SPECULAR_MAP
    specular *= texture(specular_map, surface.uv).r;
#endif
#ifdef SP_NORMAL_MAP
    vec3 bump = texture(normal_map, surface.uv).xyz * 2.0 - 1.0;
    point.normal = normalize(surface.image_right * bump.x + surface.image_up * bump.y + face_normal * bump.z);
    ambient = ambient_light(point.normal);
#endif

    float sunlight = max(point.normal.z, 0.0);
#ifdef SP_SHADOWS
    sunlight *= sunlight_at(point.position, face_normal, range);
#endif
    vec3 sun = surface.sun_color * sunlight;
    vec3 diffuse = sun + ambient;
    vec3 gleam = sun * highlight_from(point, vec3(0.0, 0.0, 1.0));
#ifdef SP_LAMPS
    add_lamps(point, diffuse, gleam);
#endif

    vec3 light = color.rgb * diffuse + specular * gleam + surface.emissive;
    // Mixed in linear light, even thin fog would turn every shadow grey.
    vec3 shown = mix(surface.fog.rgb, min(encode_srgb(light), 1.0), exp2(range * surface.fog.w));
#ifdef SP_BLENDED
    pixel = vec4(shown, color.a);
#else
    pixel = vec4(shown, 1.0);
#endif
}
