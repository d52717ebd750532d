// The vertex stage of a pipeline that has none of its own.
#include "pipeline.glsl"

void main()
{
    prepare_vertex();
}
