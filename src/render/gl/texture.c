#include "render/gl/texture.h"

#include <epoxy/gl.h>

void sp_gpu_texture_init(sp_gpu_texture *texture, const sp_image *image, bool srgb)
{
    int level_count = 1;
    while ((image->width | image->height) >> level_count) {
        level_count++;
    }
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    glTextureStorage2D(name, level_count, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image->width, image->height);
    glTextureSubImage2D(name, 0, 0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    glGenerateTextureMipmap(name);
    texture->name = name;
}

void sp_gpu_texture_deinit(sp_gpu_texture *texture)
{
    glDeleteTextures(1, &texture->name);
    texture->name = 0;
}

void sp_gpu_texture_bind(const sp_gpu_texture *texture, unsigned unit)
{
    glBindTextureUnit(unit, texture->name);
}

static GLuint new_sampler(sp_gpu_sampling sampling, sp_gpu_filter filter)
{
    static const GLint wraps[4] = {
        [SP_WRAP_REPEAT] = GL_REPEAT,
        [SP_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [SP_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    bool sharp = sampling >> 4;
    GLuint name = 0;
    glCreateSamplers(1, &name);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[sampling & 3]);
    glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[sampling >> 2 & 3]);
    glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, sharp ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER,
                        filter.blend_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    if (filter.anisotropy > 1 && !sharp) { // Some drivers smooth whatever is anisotropic.
        glSamplerParameteri(name, GL_TEXTURE_MAX_ANISOTROPY, filter.anisotropy);
    }
    return name;
}

void sp_gpu_samplers_bind(sp_gpu_samplers *samplers, sp_gpu_sampling sampling, sp_gpu_filter filter, unsigned unit)
{
    if (!samplers->names[sampling]) {
        samplers->names[sampling] = new_sampler(sampling, filter);
    }
    glBindSampler(unit, samplers->names[sampling]);
}

void sp_gpu_samplers_deinit(sp_gpu_samplers *samplers)
{
    glDeleteSamplers(SP_GPU_SAMPLING_COUNT, samplers->names);
    *samplers = (sp_gpu_samplers){0};
}
