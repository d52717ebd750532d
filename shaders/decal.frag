// Paints whatever opaque surface lies inside a box, and lights the paint as that surface is lit.
//   own[0..2]: planes that run from -1 to 1 across the box
//   own[3]: its corners in the picture
//   own[4]: its linear colour
//   own[5]: the image's least u, and its span; the glow
#include "effect.glsl"
#include "effect_shadow.glsl"

layout(binding = 1) uniform sampler2D image;

out vec4 pixel;

void main()
{
    vec3 position = ray_through(gl_FragCoord.xy) * depth_at(ivec2(gl_FragCoord.xy));
    vec3 within = vec4(position, 1.0) * mat3x4(given.own[0], given.own[1], given.own[2]);
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    vec2 uv = 0.5 + 0.5 * within.xz;
    uv.x = given.own[5].x + given.own[5].y * uv.x;
    // At an outline the neighbouring pixel is far off, and the coarsest mipmap would draw a fringe there.
    vec2 steepest = 0.2 * vec2(given.own[5].y, 1.0);
    vec4 texel = textureGrad(image, uv, clamp(dFdx(uv), -steepest, steepest), clamp(dFdy(uv), -steepest, steepest));
    float facing = dot(normal, normalize(given.own[1].xyz));
    float opacity = texel.a * given.own[4].a * min(4.0 - 4.0 * abs(within.y), 1.0) * step(-0.3, facing);
    if (!(opacity > 0.002) || max(abs(within.x), abs(within.z)) > 1.0) {
        discard;
    }
    vec3 turned = mat3(frame.sun_from_world) * normal;
    vec3 unused;
    vec3 light = ambient_light(turned) + frame.sun_color.rgb * max(turned.z, 0.0) * sunlight_on(position, turned) +
                 0.7 * lamplight(position, gl_FragCoord.xy, vec3(0.0), unused);
    vec3 color = given.own[4].rgb * pow(texel.rgb, vec3(2.2));
    light = color * (light * (1.0 - 0.4 * frame.air.z) + given.own[5].z * frame.up.w);
    pixel = vec4(mix(frame.horizon_color.rgb, shown_as(light), clearness_at(position)), 1.0) * opacity;
}
