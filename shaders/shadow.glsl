// The sun's cascades. Each is twice as wide as the one before, and wraps round as the eye moves.
layout(binding = 5) uniform sampler2DArrayShadow shadow_map;

// Blends the four texels round a point that is `offset` texels from `at`, on a surface whose depth changes by
// `slope` a texel.
float tap(vec4 at, vec2 slope, vec2 offset)
{
    return texture(shadow_map, vec4(at.xy + offset * surface.shadow_reach.z, at.z, at.w + dot(slope, offset)));
}

float filter_shadow(vec4 at, vec2 slope)
{
#ifdef SP_WIDE_SHADOW_FILTER
    float light = 0.0;
    for (int i = 0; i < 9; i++) {
        light += tap(at, slope, 0.8 * vec2(i % 3 - 1, i / 3 - 1));
    }
    return light / 9.0;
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

    // A tap reads up to a texel away, where the surface would shade itself. Moving the point off the surface shifts
    // shadows, and moving it towards the sun detaches them; half of each is too little to see.
    float texel_size = surface.shadow_scale.w * growth;
    vec2 slope = normal.xy * (-texel_size * surface.shadow_scale.y / max(normal.z, 0.04));
    vec3 lifted = position + normal * (0.55 * texel_size);
    vec3 at = lifted * surface.shadow_scale.xxy + surface.shadow_origin;
    float light = filter_shadow(vec4(at.xy * shrink, cascade, at.z + 0.6 * (abs(slope.x) + abs(slope.y))), slope);
    return mix(1.0, light, clamp((surface.shadow_reach.x - range) * surface.shadow_reach.y, 0.0, 1.0));
}
