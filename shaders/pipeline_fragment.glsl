// The fragment stage's part of pipeline.glsl.
#include "box.glsl"
#include "dither.glsl"
#include "finish.glsl"
#include "wants.glsl"

// A map that the surface lacks is white, or flat.
layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D specular_map;
layout(binding = 2) uniform sampler2D normal_map;

out vec4 pixel;

vec2 uv()
{
#ifdef SP_BOX_TILING
    return box_uv(shaded.box_point, shaded.box_normal);
#else
    return shaded.box_point.xy;
#endif
}

// With the normal map's bumps.
vec3 surface_normal()
{
    vec3 bump = wants.has_normal_map ? texture(normal_map, uv()).xyz * 2.0 - 1.0 : vec3(0.0, 0.0, 1.0);
    vec3 normal = normalize(shaded.image_right * bump.x + shaded.image_up * bump.y + normalize(shaded.normal) * bump.z);
    return wants.two_sides && !gl_FrontFacing ? -normal : normal;
}

// Writes the pixel, after any cut-out, with the Mesh's Emissive and the fog.
void finish_pixel(vec4 color)
{
#ifdef SP_CUT_OUT
    if (color.a < shaded.coverage.y) {
        discard;
    }
#endif
#ifdef SP_DITHER
    if (shaded.coverage.z < dither_threshold()) {
        discard;
    }
#endif
    float clear = clearness(length(shaded.position), frame.horizon_color.w, frame.air.x, shaded.fog_height);
    vec3 shown = mix(frame.horizon_color.rgb, clamp(color.rgb + shaded.glow, 0.0, 1.0), clear);
    pixel = vec4(shown, wanted_alpha(1.0, color.a, shaded.coverage.x));
}
