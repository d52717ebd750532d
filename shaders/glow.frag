// Shrinks the picture to a quarter, and keeps only what glows.
#include "post.glsl"

vec3 glow_at(vec2 offset)
{
    vec4 shown = textureLod(source, uv + offset * given.texel.xy, 0.0);
    return shown.rgb * shown.rgb * (1.0 - shown.a);
}

void main()
{
    vec3 sum = glow_at(vec2(-1.0, -1.0)) + glow_at(vec2(1.0, -1.0)) + glow_at(vec2(-1.0, 1.0)) + glow_at(vec2(1.0, 1.0));
    pixel = vec4(sum / 4.0, 1.0);
}
