// The part of the picture that a decal's box covers.
#include "effect.glsl"

void main()
{
    gl_Position = vec4(mix(given.own[3].xy, given.own[3].zw, 0.5 + 0.5 * corner_of(gl_VertexID)), 1.0, 1.0);
}
