layout(binding = 1) uniform sampler2D image;

in vec2 uv;
in vec4 tint;
flat in vec3 haze;

out vec4 pixel;

void main()
{
    vec4 texel = texture(image, uv);
    pixel = vec4(tint.rgb * texel.rgb + haze, tint.a) * texel.a;
}
