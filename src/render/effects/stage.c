#include "render/effects/stage.h"

#include "render/color.h"
#include "render/effects/shapes.h"
#include "render/gl/device.h"
#include "scene/placement.h"

void sp_effect_stage_deinit(sp_effect_stage *stage)
{
    sp_gpu_texture_deinit(&stage->shapes);
    sp_gpu_buffer_deinit(&stage->uniforms);
}

void sp_effect_set_uniforms(sp_effect_stage *stage, sp_effect_uniforms *uniforms)
{
    const sp_eye *eye = stage->eye;
    double depth_scale = eye->near_clip / (eye->far_clip - eye->near_clip);
    sp_store_vec4(uniforms->world_from_screen[0], sp_vec3_scale(eye->axes.x, eye->slope.x), eye->pixel_size);
    sp_store_vec3(uniforms->world_from_screen[1], sp_vec3_scale(eye->axes.y, eye->slope.y));
    sp_store_vec3(uniforms->world_from_screen[2], eye->axes.z);
    sp_store_vec4(uniforms->lens, (sp_vec3){eye->width, eye->height, eye->far_clip * depth_scale}, depth_scale);
    sp_gpu_buffer_fill(&stage->uniforms, uniforms, sizeof *uniforms);
    sp_gpu_buffer_bind_uniforms(&stage->uniforms, SP_EFFECT_BINDING);
}

sp_asset_id sp_effect_image(const sp_effect_stage *stage, const char *path)
{
    return path && *path ? sp_assets_request_image(stage->painter->stock.assets, path) : SP_NO_ASSET;
}

bool sp_effect_bind_image(sp_effect_stage *stage, sp_asset_id image)
{
    sp_stock *stock = &stage->painter->stock;
    sp_gpu_sampling sampling = sp_gpu_sampling_of(SP_WRAP_CLAMP, SP_WRAP_CLAMP, false);
    if (image != SP_NO_ASSET) {
        if (sp_stock_image_state(stock, image) == SP_IMAGE_LOADING) {
            return false;
        }
        sp_stock_bind_map(stock, SP_SPECULAR_MAP, image, sampling, false);
        return true;
    }
    if (!stage->shapes.name) {
        sp_image shapes = sp_paint_shapes();
        sp_gpu_texture_init(&stage->shapes, &shapes, false);
        sp_image_deinit(&shapes);
    }
    sp_gpu_texture_bind(&stage->shapes, SP_EFFECT_IMAGE_UNIT);
    sp_gpu_samplers_bind(&stock->samplers, sampling, stock->filter, SP_EFFECT_IMAGE_UNIT);
    return true;
}

sp_vec2 sp_effect_image_span(sp_asset_id image, sp_sprite_shape shape)
{
    return image == SP_NO_ASSET ? (sp_vec2){(2.0 * (int)shape + 1) / SP_SHAPE_CELLS, 1.0 / SP_SHAPE_CELLS}
                                : (sp_vec2){0, 1};
}

void sp_effect_draw(sp_effect_stage *stage, sp_shader_kind shader, size_t first, size_t count)
{
    sp_painter *painter = stage->painter;
    if (count > 0 && sp_shaders_use(&painter->shaders, shader, 0)) {
        sp_gpu_set_mode(shader == SP_SHADER_SPRITE ? SP_GPU_GLOWING : SP_GPU_PREMULTIPLIED);
        sp_gpu_set_faces(true, false);
        sp_gpu_mesh_draw_bare_triangles(&painter->no_mesh, first, count);
        painter->draw_calls++;
        painter->triangles += (int)(count / 3);
    }
}

bool sp_effect_pose(const sp_effect_stage *stage, sp_entity entity, sp_pose *pose)
{
    const sp_placement *placement = sp_get(stage->world, entity, &sp_placement_component);
    if (!placement || !placement->placed || placement->hidden) {
        return false;
    }
    *pose = sp_placement_blend(placement, sp_simulation_of(stage->world)->tick, stage->alpha);
    return true;
}
