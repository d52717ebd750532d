// A geometry's materials, for the renderware pipeline.
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/renderware/models/import.h"
#include "formats/renderware/models/sampling.h"
#include "model/color.h"

static int use_texture(sp_model *model, const sp_rw_texture *from)
{
    if (!from || sp_is_empty(from->name)) {
        return SP_NO_TEXTURE;
    }
    sp_texture texture = sp_texture_sampled_as(from->sampling);
    for (size_t i = 0; i < model->textures.count; i++) {
        const sp_texture *known = &model->textures.items[i];
        if (sp_same_name(known->path, from->name) && sp_rw_sampling_of(known) == sp_rw_sampling_of(&texture)) {
            return (int)i;
        }
    }
    texture.path = sp_strdup(from->name);
    sp_array_push(&model->textures, texture);
    return (int)model->textures.count - 1;
}

static void add_environment(sp_model *model, const sp_rw_effects *effects, sp_material *material)
{
    for (size_t i = 0; effects && i < SP_COUNT(effects->slots); i++) {
        const sp_rw_effect *effect = &effects->slots[i];
        if (effect->type == SP_RW_ENVIRONMENT && effect->strength > 0) {
            material->maps[SP_SPECULAR_MAP] = use_texture(model, effect->textures[0]);
            material->vertex_lighting.reflection =
                material->maps[SP_SPECULAR_MAP] == SP_NO_TEXTURE ? 0 : effect->strength;
        }
    }
}

static bool has_clear_vertices(const sp_rw_geometry *geometry)
{
    for (size_t i = 0; geometry->prelight && i < geometry->vertex_count; i++) {
        if (geometry->prelight[i].a < UINT8_MAX) {
            return true;
        }
    }
    return false;
}

/// Direct light needs normals.
static sp_vertex_lighting lighting_of(const sp_rw_geometry *geometry, const sp_rw_material *from)
{
    bool has_normals = geometry->morph_count > 0 && geometry->morphs[0].normals;
    return (sp_vertex_lighting){
        .lit = geometry->format & SP_RW_LIT,
        .modulates = geometry->format & SP_RW_MODULATES,
        .prelit = geometry->prelight != NULL,
        .ambient = from->ambient,
        .diffuse = has_normals ? from->diffuse : 0,
    };
}

void sp_rw_add_materials(sp_model *model, const sp_rw_geometry *geometry)
{
    bool is_clear = has_clear_vertices(geometry);
    for (const sp_rw_material *from = geometry->materials; from < geometry->materials + geometry->material_count;
         from++) {
        sp_material material = SP_MATERIAL_DEFAULTS;
        material.pipeline = sp_strdup(SP_RW_PIPELINE);
        material.vertex_lighting = lighting_of(geometry, from);
        material.maps[SP_COLOR_MAP] = use_texture(model, from->texture);
        material.name = material.maps[SP_COLOR_MAP] == SP_NO_TEXTURE
                            ? sp_format("Material %zu", model->materials.count + 1)
                            : sp_model_name(from->texture->name);
        const uint8_t channels[] = {from->color.r, from->color.g, from->color.b};
        for (int i = 0; i < 3; i++) {
            material.color[i] = (float)sp_srgb_to_linear(channels[i] / 255.0);
        }
        material.color[3] = (float)from->color.a / UINT8_MAX;
        if (is_clear || (material.vertex_lighting.modulates && from->color.a < UINT8_MAX)) {
            material.alpha_mode = SP_ALPHA_BLENDED;
        }
        add_environment(model, from->effects, &material);
        sp_array_push(&model->materials, material);
    }
}
