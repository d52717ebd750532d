layout(binding = 1) uniform sampler2D image;

in vec2 uv;
in vec4 tint;
flat in vec4 haze;

layout(location = 0, index = 0) out vec4 pixel;
layout(location = 0, index = 1) out vec4 covered; // Of what is there. Taking from its alpha makes it glow.

void main()
{
    vec4 texel = texture(image, uv);
    pixel = vec4(tint.rgb * texel.rgb + haze.rgb, 0.0) * texel.a;
    covered = vec4(tint.aaa, haze.w) * texel.a;
}
