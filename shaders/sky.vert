// One triangle that covers the picture at the far plane, so that it shows only where nothing was drawn.
#define SP_VARYING out
#include "frame.glsl"
#include "sky.glsl"

void main()
{
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    sky.ray = mat3(frame.sun_from_screen) * vec3(corner, 1.0);
    sky.rise = dot(sky.ray, frame.up.xyz);
    sky.zenith = frame.sky_color.rgb;
    sky.horizon = frame.horizon_color.rgb;
    sky.sun = min(encode_srgb(frame.sun_color.rgb), 1.25);
    gl_Position = vec4(corner, 0.0, 1.0);
}
