// From light to the picture. Every pass ends with these, so that all share one response and one fog.
// The picture holds sRGB. Its alpha is 1 less how much the pixel glows, which bloom reads.

// Leaves light as it is up to the knee, and rolls off above it, towards white as film does. `excess` is what was lost.
vec3 tone_map(vec3 light, float knee, out float excess)
{
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float over = max(peak - knee, 0.0);
    excess = over * over / (over + 0.2);
    float mapped = peak - excess;
    float bleach = excess * excess; // Slow to start, or a red lamp would turn pink.
    return mix(light * (mapped / peak), vec3(mapped), bleach / (bleach + 16.0));
}

// This fit is within a third of one step in 255, at a fraction of pow's cost.
vec3 encode_srgb(vec3 light)
{
    vec3 root = sqrt(light - 0.0013);
    vec3 curve = ((0.12404 * root - 0.36554) * root + 1.25667) * root - 0.01363;
    return min(mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308))), 1.0);
}

// The share of a point's colour that comes through. `density` is frame.horizon_color.w, and the two heights are
// frame.air.x and fog_height(). The root is a close fit to the mean of the thinning between them.
float clearness(float range, float density, float eye_height, float height)
{
    height = max(height, 0.0);
    float rise = abs(height - eye_height);
    return exp2(range * density * exp(-min(height, eye_height)) * inversesqrt(1.0 + 0.8 * rise * (1.0 + rise)));
}

// White paint in the sun does not glow.
float glow_alpha(float excess, float clear)
{
    return 1.0 - sqrt(clear) * max(excess - 0.1, 0.0) / (excess + 1.0);
}
