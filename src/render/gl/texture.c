#include "render/gl/texture.h"

#include <epoxy/gl.h>

void sp_gpu_texture_init(sp_gpu_texture *texture, const sp_image *image, bool srgb, sp_gpu_filter filter)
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
    glTextureParameteri(name, GL_TEXTURE_MIN_FILTER,
                        filter.blend_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    if (filter.anisotropy > 1) {
        glTextureParameteri(name, GL_TEXTURE_MAX_ANISOTROPY, filter.anisotropy);
    }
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
