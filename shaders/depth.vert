#include "place.glsl"

void main()
{
    place_vertex();
}
