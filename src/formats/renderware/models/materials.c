// A geometry's materials, for the renderware pipeline.
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/renderware/models/import.h"
#include "formats/renderware/models/sampling.h"
#include "formats/renderware/uv_animation.h"
#include "model/check.h"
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

static bool is_blend_factor(uint32_t number)
{
    return number >= SP_FACTOR_ZERO && number <= SP_FACTOR_SATURATED_SOURCE_ALPHA;
}

static void add_effect(sp_model *model, const sp_rw_effect *from, sp_material *material)
{
    sp_material_effects *effects = &material->effects;
    if (from->type == SP_RW_ENVIRONMENT && from->strength > 0) {
        material->maps[SP_SPECULAR_MAP] = use_texture(model, from->textures[0]);
        material->vertex_lighting.reflection = material->maps[SP_SPECULAR_MAP] == SP_NO_TEXTURE ? 0 : from->strength;
    } else if (from->type == SP_RW_BUMP && fabsf(from->strength) > 0) {
        // The second has the heights alone. The first, which stands in for it, may have colours too.
        int heights = use_texture(model, from->textures[1]);
        effects->bump_map = heights == SP_NO_TEXTURE ? use_texture(model, from->textures[0]) : heights;
        effects->bumpiness = effects->bump_map == SP_NO_TEXTURE ? 0 : from->strength;
    } else if (from->type == SP_RW_DUAL && is_blend_factor(from->options[0]) && is_blend_factor(from->options[1])) {
        effects->dual_map = use_texture(model, from->textures[0]);
        effects->source = effects->dual_map == SP_NO_TEXTURE ? SP_FACTOR_NONE : from->options[0];
        effects->destination = from->options[1];
    }
}

/// Of several that move one layer, the first counts.
static void use_motions(const sp_rw_material *from, const sp_rw_motions *known, sp_material_effects *effects)
{
    char names[SP_RW_UV_SLOTS][SP_RW_ANIMATION_NAME_SIZE + 1];
    size_t count = sp_rw_read_uv_names(from, names);
    for (size_t i = 0; i < count; i++) {
        SP_EACH (const sp_rw_named_motion, named, known) {
            for (int layer = 0; layer < SP_TEXTURE_LAYER_COUNT && sp_same_name(named->name, names[i]); layer++) {
                effects->motions[layer] = effects->motions[layer] ? effects->motions[layer] : named->motions[layer];
            }
        }
    }
}

/// The caller owns what is found, in any case.
static bool read_animations(const sp_dff *dff, sp_arena *arena, sp_rw_uv_animations *found, sp_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i <= dff->clump_count; i++) {
        ok = sp_rw_read_uv_animations(i < dff->clump_count ? &dff->clumps[i].before : &dff->after, arena, found, err);
    }
    SP_EACH (const sp_rw_uv_animation, animation, found) {
        for (int layer = 0; ok && layer < SP_TEXTURE_LAYER_COUNT; layer++) {
            ok = animation->layers[layer].keys.count == 0 || sp_uv_motion_check(&animation->layers[layer], err);
        }
    }
    return ok;
}

bool sp_rw_add_motions(sp_model *model, const sp_dff *dff, sp_arena *arena, sp_rw_motions *motions, sp_error *err)
{
    sp_rw_uv_animations found = {0};
    bool ok = read_animations(dff, arena, &found, err);
    SP_EACH (sp_rw_uv_animation, animation, &found) {
        sp_rw_named_motion named = {animation->name};
        for (int layer = 0; layer < SP_TEXTURE_LAYER_COUNT; layer++) {
            if (ok && animation->layers[layer].keys.count > 0) {
                sp_array_push(&model->uv_motions, animation->layers[layer]);
                named.motions[layer] = (uint32_t)model->uv_motions.count;
            } else {
                sp_array_deinit(&animation->layers[layer].keys);
            }
        }
        sp_array_push(motions, named);
    }
    sp_array_deinit(&found);
    return ok;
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
        .specular = fabsf(from->specular) < 1e6F ? from->specular : 1, // Exporters leave junk in what is not used.
    };
}

void sp_rw_add_materials(sp_model *model, const sp_rw_geometry *geometry, const sp_rw_motions *motions)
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
        for (size_t i = 0; from->effects && i < SP_COUNT(from->effects->slots); i++) {
            add_effect(model, &from->effects->slots[i], &material);
        }
        use_motions(from, motions, &material.effects);
        sp_array_push(&model->materials, material);
    }
}
