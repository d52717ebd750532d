// A corner of a particle or a skid mark. All light and fog are worked out here, so that a pixel costs one read.
#include "effect.glsl"

layout(binding = 8) uniform samplerBuffer sprites;

out vec2 uv;
out vec4 tint;      // Multiplies the image. w: how much of what is behind it covers.
flat out vec4 haze; // w: how much it glows.

void main()
{
    int row = 5 * (gl_VertexID / 6);
    vec4 centre = texelFetch(sprites, row);    // w: the share of its distance at which its depth is tested.
    vec4 right = texelFetch(sprites, row + 1); // To its edge. w: its glow.
    vec4 up = texelFetch(sprites, row + 2);    // w: how additive it is.
    vec4 color = texelFetch(sprites, row + 3); // Linear.
    vec4 image = texelFetch(sprites, row + 4); // The least u, and the spans of u and v.
    vec2 corner = corner_of(gl_VertexID % 6);
    vec3 offset = right.xyz * corner.x + up.xyz * corner.y;
    uv = vec2(image.x + image.y * (0.5 + 0.5 * corner.x), 0.5 - 0.5 * image.z * corner.y);

    // Lit as a ball would be, but softly.
    float sunward = (mat3(frame.sun_from_world) * normalize(offset - 0.5 * length(offset) * normalize(centre.xyz))).z;
    vec3 lit = open_air_light(0.42 + 0.36 * sunward) + 0.35 * lamplight(centre.xyz);
    vec3 light = color.rgb * (lit * max(1.0 - right.w, 0.0) + right.w * frame.up.w);
    float clear = clearness_at(centre.xyz);
    float covering = color.a * (1.0 - up.w);
    float excess;
    tint = vec4(encode_srgb(tone_map(light, frame.air.y, excess)) * clear * color.a, covering);
    haze = vec4(frame.horizon_color.rgb * (1.0 - clear) * covering, (1.0 - glow_alpha(excess, clear)) * color.a);
    gl_Position = clip_from_world * vec4((centre.xyz + offset) * centre.w, 1.0);
}
