// One triangle that covers the picture at the far plane, so that it shows only where nothing was drawn.
#include "frame.glsl"

out vec3 ray;

void main()
{
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = mat3(frame.sun_from_screen) * vec3(corner, 1.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
