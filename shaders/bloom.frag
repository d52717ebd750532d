// Lays the blurred glow over the picture, times texel.z.
#include "post.glsl"

void main()
{
    vec3 glow = textureLod(source, uv, 0.0).rgb * given.texel.z;
    pixel = vec4(glow / (glow + 0.5), 1.0);
}
