// One triangle that covers the picture at the far plane, so that it shows only where nothing was drawn.
#define SP_VARYING out
#include "sky.glsl"

void main()
{
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    sky_ray = mat3(given.world_from_screen) * vec3(corner, 1.0);
    sky = given.heavens;
    gl_Position = vec4(corner, 0.0, 1.0);
}
