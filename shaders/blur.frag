// Copies an image to one of half or twice its size, softened, and times texel.z.
#include "post.glsl"

vec3 at(float x, float y)
{
    return textureLod(source, uv + vec2(x, y) * given.texel.xy, 0.0).rgb;
}

void main()
{
    vec3 corners = at(-1.0, -1.0) + at(1.0, -1.0) + at(-1.0, 1.0) + at(1.0, 1.0);
    pixel = vec4((0.25 * at(0.0, 0.0) + 0.1875 * corners) * given.texel.z, 1.0);
}
