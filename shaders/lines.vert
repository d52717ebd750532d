// The end of a debug line. The table has two rows for each: its position from the eye with whether it shows through
// things, and its sRGB colour.
layout(binding = 8) uniform samplerBuffer line_ends;

layout(std140, binding = 1) uniform Pass {
    mat4 clip_from_world;
};

out vec3 from_eye;
out vec4 color;

void main()
{
    vec4 place = texelFetch(line_ends, 2 * gl_VertexID);
    from_eye = place.xyz;
    color = texelFetch(line_ends, 2 * gl_VertexID + 1);
#ifdef SP_SEE_THROUGH
    color.a *= place.w;
#endif
    // A little nearer than it is, so that it wins over the surface that it lies on.
    gl_Position = clip_from_world * vec4(0.99 * from_eye, 1.0);
}
