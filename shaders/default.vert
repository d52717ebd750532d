// With default.geom and default.frag, this draws every mesh that names no pipeline, once a project has any of the
// three. They take the inputs of the L-SIM engine. The version line and shader-constants are put in front.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 4) in vec4 color; // Linear.

uniform mat4 model;
uniform mat3 normalMatrix;
uniform mat4 camMatrix;

out DATA {
    vec3 Normal;
    vec3 crntPos;
    vec2 texCoord;
    mat4 projection;
    mat4 model;
} corner;
out vec3 cornerColor; // Outside the block, which L-SIM's own geometry stage must match.

void main()
{
    vec4 in_world = model * vec4(position, 1.0);
    gl_Position = camMatrix * in_world;
    corner.crntPos = in_world.xyz;
    corner.Normal = normalMatrix * normal;
    corner.texCoord = uv;
    corner.model = model;
    corner.projection = camMatrix;
    cornerColor = pow(color.rgb, vec3(1.0 / 2.2));
}
