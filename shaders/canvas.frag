// A draw call with only one image gets a variant that need not choose.
in vec2 uv;
in vec4 color;
out vec4 pixel;

#ifndef SP_SLOTS

layout(binding = 0) uniform sampler2D image;

vec4 texel()
{
    return texture(image, uv);
}

#else

flat in int slot;
layout(binding = 0) uniform sampler2D images[16];

vec4 texel()
{
#ifdef SP_SOFTWARE
    // It shades one triangle at a time, so the index is uniform; and it would run every turn of the loop below.
    return texture(images[slot], uv);
#else
    vec2 across = dFdx(uv);
    vec2 up = dFdy(uv);
    vec4 found = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        if (i == slot) {
            found = textureGrad(images[i], uv, across, up);
        }
    }
    return found;
#endif
}

#endif

void main()
{
    // The limit is never reached. It keeps Mesa 22 off a shortcut for plain products, which takes uv for the colour.
    pixel = min(texel() * color, 2.0);
}
