// A corner of one cell of the water's grid.
#include "water.glsl"

out vec3 position;

void main()
{
    int cells = int(given.own[0].w);
    int cell = gl_VertexID / 6;
    vec2 at = (2.0 * vec2(cell % cells, cell / cells) + 1.0 + corner_of(gl_VertexID % 6)) / float(cells) - 1.0;
    at *= sqrt(1.0 - 0.5 * given.own[3].x * at.yx * at.yx); // From a square to a disc.
    position = given.own[0].xyz;
    position.xz += given.own[1].xy * at.x + given.own[1].zw * at.y;
    position.y += waves_at(position.xz, given.own[3].y).z;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
