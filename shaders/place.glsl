// Puts a vertex of an instance in the world. Every pass does it the same way, so that their depths agree.
layout(location = 0) in vec3 vertex_position;
layout(location = 5) in vec3 instance_position;
layout(location = 6) in vec4 instance_rotation;
layout(location = 7) in vec3 instance_scale;

layout(std140, binding = 1) uniform Pass {
    mat4 clip_from_world;
};

invariant gl_Position;

vec3 turn(vec3 v)
{
    vec3 twice_cross = 2.0 * cross(instance_rotation.xyz, v);
    return v + instance_rotation.w * twice_cross + cross(instance_rotation.xyz, twice_cross);
}

// Sets gl_Position, and returns the position from the eye.
vec3 place_vertex()
{
    vec3 position = instance_position + turn(vertex_position * instance_scale);
    gl_Position = clip_from_world * vec4(position, 1.0);
    return position;
}
