#include "render/gl/depth_map.h"

#include <epoxy/gl.h>

void sp_gpu_depth_map_init(sp_gpu_depth_map *map, int side, int layer_count)
{
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &map->texture);
    glTextureStorage3D(map->texture, 1, GL_DEPTH_COMPONENT32F, side, side, layer_count);
    glTextureParameteri(map->texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(map->texture, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(map->texture, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    glCreateFramebuffers(layer_count, map->framebuffers);
    for (int layer = 0; layer < layer_count; layer++) {
        glNamedFramebufferTextureLayer(map->framebuffers[layer], GL_DEPTH_ATTACHMENT, map->texture, 0, layer);
        glNamedFramebufferDrawBuffer(map->framebuffers[layer], GL_NONE);
    }
}

void sp_gpu_depth_map_deinit(sp_gpu_depth_map *map)
{
    glDeleteFramebuffers(SP_GPU_MAX_LAYERS, map->framebuffers);
    glDeleteTextures(1, &map->texture);
    *map = (sp_gpu_depth_map){0};
}

void sp_gpu_depth_map_clear(const sp_gpu_depth_map *map, sp_gpu_patch patch)
{
    glClearTexSubImage(map->texture, 0, patch.x, patch.y, patch.layer, patch.width, patch.height, 1, GL_DEPTH_COMPONENT,
                       GL_FLOAT, NULL);
}

void sp_gpu_depth_map_copy(const sp_gpu_depth_map *to, const sp_gpu_depth_map *from, sp_gpu_patch patch)
{
    glCopyImageSubData(from->texture, GL_TEXTURE_2D_ARRAY, 0, patch.x, patch.y, patch.layer, to->texture,
                       GL_TEXTURE_2D_ARRAY, 0, patch.x, patch.y, patch.layer, patch.width, patch.height, 1);
}

void sp_gpu_depth_map_target(const sp_gpu_depth_map *map, sp_gpu_patch patch)
{
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffers[patch.layer]);
    glViewport(patch.x, patch.y, patch.width, patch.height);
}

void sp_gpu_depth_map_bind(const sp_gpu_depth_map *map, unsigned unit)
{
    glBindTextureUnit(unit, map->texture);
}
