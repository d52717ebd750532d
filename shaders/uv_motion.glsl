// Where a RenderWare material's UV animations have got to. Each matrix multiplies (u, v, 1) from the right.
uniform mat3 base_motion;
uniform mat3 dual_motion;

vec4 moved_uvs(vec2 base, vec2 dual)
{
    return vec4((vec3(base, 1.0) * base_motion).xy, (vec3(dual, 1.0) * dual_motion).xy);
}
