// Hands lsim11.frag the two numbers of an L-SIM v1.1 material.
#include "pipeline.glsl"

flat out float roughness;
flat out float f0;

// The reflectance of a surface with a Specular of 1 and no metal.
const float most_plain_f0 = 0.12;

void main()
{
    prepare_vertex();
    roughness = instance_finish.x;
    f0 = mix(most_plain_f0 * instance_finish.y, 1.0, instance_finish.z);
}
