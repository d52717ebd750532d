// The sun's cascades. Each is twice as wide as the one before, and wraps round as the eye moves.
layout(binding = 3) uniform sampler2DArrayShadow shadow_map;

float filter_shadow(vec4 at)
{
#ifdef SP_WIDE_SHADOW_FILTER
    vec2 offset = vec2(0.8, 0.3) * surface.shadow_reach.z;
    return 0.25 * (texture(shadow_map, at + vec4(offset.x, offset.y, 0.0, 0.0)) +
                   texture(shadow_map, at + vec4(-offset.y, offset.x, 0.0, 0.0)) +
                   texture(shadow_map, at + vec4(-offset.x, -offset.y, 0.0, 0.0)) +
                   texture(shadow_map, at + vec4(offset.y, -offset.x, 0.0, 0.0)));
#else
    return texture(shadow_map, at);
#endif
}

// The share of sunlight that reaches a point, `range` metres from the eye.
float sunlight_at(vec3 position, vec3 normal, float range)
{
    // The exponent of the range, in units of half the finest radius, is the cascade.
    int exponent = floatBitsToInt(max(min(range, surface.shadow_reach.x) * surface.shadow_scale.z, 1.0)) & 0x7f800000;
    float growth = intBitsToFloat(exponent);
    float shrink = intBitsToFloat(0x7f000000 - exponent);
    float cascade = float((exponent >> 23) - 127);

    // Lifting the point off its surface by the filter's width keeps the surface from shading itself.
    vec3 lifted = position + normal * (surface.shadow_scale.w * growth);
    vec3 at = lifted * surface.shadow_scale.xxy + surface.shadow_origin;
    float light = filter_shadow(vec4(at.xy * shrink, cascade, at.z));
    return mix(1.0, light, clamp((surface.shadow_reach.x - range) * surface.shadow_reach.y, 0.0, 1.0));
}
