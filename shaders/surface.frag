// The standard surface. A software rasteriser runs both sides of a branch, so each option is a variant.
#define SP_VARYING in
#include "box.glsl"
#include "dither.glsl"
#include "finish.glsl"
#include "frame.glsl"
#include "surface.glsl"
#include "wants.glsl"

layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D specular_map;
layout(binding = 2) uniform sampler2D normal_map;
layout(binding = 3) uniform sampler2D emissive_map;
layout(binding = 4) uniform sampler2D metal_roughness_map;

out vec4 pixel;

#ifdef SP_MAPPED
vec2 uv()
{
#ifdef SP_BOX_TILING
    return box_uv(surface.box_point, surface.box_normal);
#else
    return surface.uv;
#endif
}
#endif

struct Point {
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    float range;
    float narrowing; // Of highlights.
};

float highlight_from(Point point, vec3 to_light)
{
    vec3 halfway = to_light + point.to_eye;
    float along = dot(halfway, point.normal);
    float whole = dot(halfway, halfway) + 1e-6;
    float lobe = whole / (whole + max(whole - along * along, 0.0) * point.narrowing);
    return lobe * lobe;
}

#ifdef SP_SHADOWS
#include "shadow.glsl"
#endif
#ifdef SP_LAMPS
#include "lamps.glsl"
#endif

#ifdef SP_WET
#include "wet.glsl"
#endif

#ifdef SP_MIRRORS
// The ground, the horizon and the sky as a surface reflects them, blurred by its roughness.
vec3 surroundings(Point point, float roughness)
{
    float rise = dot(reflect(-point.to_eye, point.normal), surface.up);
    float blur = 0.04 + roughness;
    vec3 sky = mix(surface.mirrored[1], surface.mirrored[2], clamp(1.5 * rise, 0.0, 1.0));
    return mix(surface.mirrored[0], sky, smoothstep(-blur, blur, rise));
}

// `finish` is roughness, specular and metal. Anything smooth mirrors more as it is seen more nearly edge on.
// Metal keeps some diffuse light, and more when rough, in place of all that it has no picture of to reflect.
vec3 mirror(Point point, vec3 finish, vec3 color, vec3 diffuse, vec3 gleam)
{
    vec3 seen = surroundings(point, finish.x);
    float edge = 1.0 - clamp(dot(point.normal, point.to_eye), 0.0, 1.0);
    edge *= edge * edge * edge;
    float polish = max(1.0 - finish.x / 0.45, 0.0); // Rougher surfaces are not given this variant.
    float share = polish * min(2.0 * finish.y, 1.0) * (0.08 + 0.8 * edge);
    vec3 paint = mix(color * diffuse, seen, share) + highlight_of(finish.x, finish.y).x * (1.0 + 8.0 * edge * polish) * gleam;
    vec3 body = mix(seen, diffuse, 0.2 + 0.65 * finish.x * finish.x);
    return mix(paint, color * (body + highlight_of(finish.x, 1.0).x * gleam), finish.z);
}
#endif

vec3 reflected_light(vec3 color, float range)
{
    vec3 face_normal = normalize(surface.normal);
    vec3 ambient = surface.ambient;
    float side = 1.0;
#ifdef SP_TWO_SIDED
    side = gl_FrontFacing ? 1.0 : -1.0;
    face_normal *= side;
    ambient = surface.ambient_base + side * (ambient - surface.ambient_base);
#endif
    vec2 highlight = surface.highlight;
#ifdef SP_NEEDS_FINISH
    vec3 finish = surface.finish.xyz;
#endif
#ifdef SP_METAL_ROUGHNESS_MAP
    finish.xz *= texture(metal_roughness_map, uv()).gb;
    highlight = highlight_of(finish.x, finish.y);
#endif
#ifdef SP_SPECULAR_MAP
    float shine = texture(specular_map, uv()).r;
    highlight.x *= shine;
#ifdef SP_NEEDS_FINISH
    finish.y *= shine;
#endif
#endif
#ifdef SP_WET
    soak(color, finish.xy, face_normal);
    highlight = highlight_of(finish.x, finish.y);
#endif
    Point point = Point(surface.position, face_normal, surface.position * (-1.0 / range), range, highlight.y);
#ifdef SP_NORMAL_MAP
    vec3 bump = texture(normal_map, uv()).xyz * 2.0 - 1.0;
    point.normal = normalize(side * (surface.image_right * bump.x + surface.image_up * bump.y) + face_normal * bump.z);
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

#ifdef SP_MIRRORS
    return mirror(point, finish, color, diffuse, gleam);
#else
    return color * diffuse + highlight.x * gleam;
#endif
}

void main()
{
    float range = length(surface.position);
    vec4 color = surface.color;
#ifdef SP_COLOR_MAP
    color *= texture(color_map, uv());
#endif
#ifdef SP_UNLIT
    vec3 light = color.rgb + surface.emissive;
#else
    vec3 light = reflected_light(color.rgb, range) + surface.emissive;
#endif
#ifdef SP_EMISSIVE_MAP
    light += surface.mapped_emissive * texture(emissive_map, uv()).rgb;
#endif

    // These come after every read of a map, which needs its neighbouring pixels.
#ifdef SP_CUT_OUT
    if (color.a < surface.finish.w) {
        discard;
    }
#endif
#ifdef SP_DITHER
    if (surface.presence < dither_threshold()) {
        discard;
    }
#endif

    float excess;
#ifdef SP_UNLIT
    tone_map(light, surface.air.y, excess); // It shows its very colour, and only glows beyond that.
#else
    light = tone_map(light, surface.air.y, excess);
#endif
    // Mixed in linear light, even thin fog would turn every shadow grey.
    float clear = clearness(range, surface.fog.w, surface.air.x, surface.fog_height);
    vec3 shown = mix(surface.fog.rgb, encode_srgb(light), clear);
#if defined(SP_GENERAL)
    pixel = vec4(shown, wanted_alpha(glow_alpha(excess, clear), color.a, surface.alpha));
#elif defined(SP_EVEN_ALPHA)
    pixel = vec4(shown, surface.alpha);
#elif defined(SP_BLENDED)
    pixel = vec4(shown, color.a);
#else
    pixel = vec4(shown, glow_alpha(excess, clear));
#endif
}
