// A corner of one of the canvas's quads. Its colour is sRGB, with premultiplied alpha.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 corner_color;
layout(location = 3) in float corner_slot;

layout(std140, binding = 1) uniform Pass {
    mat4 clip_from_world;
};

out vec2 uv;
out vec4 color;
#ifdef SP_SLOTS
flat out int slot;
#endif

void main()
{
    uv = corner_uv;
    color = corner_color;
#ifdef SP_SLOTS
    slot = int(corner_slot);
#endif
    gl_Position = clip_from_world * vec4(position, 1.0);
}
