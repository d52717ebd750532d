#include "pipeline.glsl"

uniform float layer; // From 0 at the skin to 1 at the tips.

out vec3 root;

void main()
{
    prepare_vertex();
    root = vertex_position;
    move_vertex((shaded.normal - vec3(0.0, 0.5 * layer, 0.0)) * layer * vertex_data().x);
}
