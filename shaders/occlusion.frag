// How much of the sky is hidden from each point by what is near it, judged from depths alone, and the point's depth.
// texel.z is the reach in metres, and texel.w the fog's density.
#include "post.glsl"

const int samples = 12;

vec3 point_at(vec2 place)
{
    ivec2 cell = clamp(ivec2(place / given.texel.xy), ivec2(0), textureSize(source, 0) - 1);
    float depth = given.lens.z / (texelFetch(source, cell, 0).r + given.lens.w);
    return vec3((2.0 * (vec2(cell) + 0.5) * given.texel.xy - 1.0) * given.lens.xy, 1.0) * depth;
}

// Takes the nearer of the two neighbours, so as not to cross an edge.
vec3 slope_along(vec3 point, vec2 place, vec2 step)
{
    vec3 ahead = point_at(place + step) - point;
    vec3 behind = point - point_at(place - step);
    bool takes_ahead = abs(ahead.z) < abs(behind.z) ? ahead != vec3(0.0) : behind == vec3(0.0);
    return takes_ahead ? ahead : behind;
}

void main()
{
    vec2 place = uv - 0.25 * given.texel.xy; // Off the corner that four texels share.
    vec3 point = point_at(place);
    vec3 across = slope_along(point, place, vec2(given.texel.x, 0.0));
    vec3 normal = normalize(cross(slope_along(point, place, vec2(0.0, given.texel.y)), across) + vec3(0.0, 0.0, -1e-20));
    float reach = given.texel.z;
    vec2 spread = min(0.5 * reach / point.z, 0.07) / given.lens.xy;
    // Each of a block of 4 x 4 pixels starts its spiral elsewhere, and shade.frag averages over such a block.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float start = (float((cell.x * 4 + cell.y) * 7 & 15) + 0.5) / 16.0;
    float hidden = 0.0;
    for (int i = 0; i < samples; i++) {
        float angle = 2.4 * float(i) + 6.2831853 * start;
        vec3 other = point_at(place + spread * ((float(i) + start) / float(samples)) * vec2(cos(angle), sin(angle))) - point;
        float range = length(other) + 1e-4;
        hidden += max(dot(other, normal) / range - 0.12, 0.0) * max(1.0 - range * range / (2.0 * reach * reach), 0.0);
    }
    float showing = exp(-given.texel.w * point.z) * clamp(3.0 - point.z / 50.0, 0.0, 1.0);
    pixel = vec4(1.0 - min(1.3 * hidden / float(samples), 0.45) * showing, min(point.z, 6e4), 0.0, 1.0);
}
