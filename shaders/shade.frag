// Smooths ambient occlusion among points at about one depth. The picture is multiplied by the result.
#include "post.glsl"

layout(binding = 1) uniform sampler2D depths;

void main()
{
    float depth = given.lens.z / (texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r + given.lens.w);
    ivec2 middle = ivec2(uv / given.texel.xy);
    vec2 sum = vec2(1e-3);
    for (int i = 0; i < 16; i++) {
        vec2 near = texelFetch(source, clamp(middle + ivec2(i & 3, i >> 2) - 2, ivec2(0), textureSize(source, 0) - 1), 0).rg;
        sum += vec2(near.r, 1.0) * max(1.0 - abs(near.g - depth) / (0.08 * depth), 0.0);
    }
    pixel = vec4(vec3(sum.x / sum.y), 1.0);
}
