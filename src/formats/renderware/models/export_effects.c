// A material's textures and effects, and the model's UV animations, as a DFF's.
#include "core/memory.h"
#include "formats/renderware/models/export.h"
#include "formats/renderware/models/sampling.h"
#include "formats/renderware/uv_animation.h"

#include <stdio.h>

enum {
    BUMP_AND_ENVIRONMENT = 3,
    DUAL_AND_UV_TRANSFORM = 6,
};

sp_rw_texture *sp_rw_export_texture(const sp_rw_exporter *exporter, int texture)
{
    if (texture == SP_NO_TEXTURE) {
        return NULL;
    }
    sp_rw_texture *to = sp_rw_allocate(exporter, 1, sp_rw_texture);
    *to = (sp_rw_texture){sp_rw_sampling_of(&exporter->model->textures.items[texture]),
                          exporter->texture_names[texture], ""};
    return to;
}

/// Takes over the bytes of one chunk.
static void keep(const sp_rw_exporter *e, sp_text *written, sp_rw_extras *extras)
{
    sp_byte_file file;
    sp_bytes bytes = sp_bytes_open(&file, written->chars, written->length, e->arena, NULL);
    sp_rw_chunk chunk;
    if (sp_rw_next(&bytes, &chunk)) {
        sp_rw_keep(extras, &chunk);
    }
    sp_text_deinit(written);
}

/// NULL for none.
static const char *name_motion(const sp_rw_exporter *e, uint32_t motion, int layer)
{
    if (motion == 0) {
        return NULL;
    }
    char *name = sp_rw_allocate(e, SP_RW_ANIMATION_NAME_SIZE, char);
    snprintf(name, SP_RW_ANIMATION_NAME_SIZE, "%s%u", layer == SP_BASE_LAYER ? "uv" : "dual", motion);
    return name;
}

/// A material has two slots, for a bump and an environment map, or else for a UV transform and a dual texture.
static sp_rw_effects effects_of(const sp_rw_exporter *e, const sp_material *from, bool moves)
{
    const sp_material_effects *own = &from->effects;
    sp_rw_effects effects = {0};
    size_t count = 0;
    if (own->bumpiness != 0) {
        effects.slots[count++] =
            (sp_rw_effect){SP_RW_BUMP, own->bumpiness, .textures = {NULL, sp_rw_export_texture(e, own->bump_map)}};
    }
    if (from->vertex_lighting.reflection > 0) {
        effects.slots[count++] = (sp_rw_effect){SP_RW_ENVIRONMENT, from->vertex_lighting.reflection,
                                                .textures = {sp_rw_export_texture(e, from->maps[SP_SPECULAR_MAP])}};
    }
    if (moves && count == 0) {
        effects.slots[count++] = (sp_rw_effect){SP_RW_UV_TRANSFORM};
    }
    if (own->source != SP_FACTOR_NONE && count < SP_COUNT(effects.slots)) {
        effects.slots[count++] = (sp_rw_effect){SP_RW_DUAL, .options = {own->source, own->destination},
                                                .textures = {sp_rw_export_texture(e, own->dual_map)}};
    }
    uint32_t pair = effects.slots[1].type == SP_RW_DUAL ? DUAL_AND_UV_TRANSFORM : BUMP_AND_ENVIRONMENT;
    effects.kind = count == SP_COUNT(effects.slots) ? pair : effects.slots[0].type;
    return effects;
}

void sp_rw_export_effects(const sp_rw_exporter *exporter, const sp_material *from, sp_rw_material *material)
{
    const char *names[SP_TEXTURE_LAYER_COUNT];
    for (int layer = 0; layer < SP_TEXTURE_LAYER_COUNT; layer++) {
        names[layer] = name_motion(exporter, from->effects.motions[layer], layer);
    }
    bool moves = names[SP_BASE_LAYER] || names[SP_DUAL_LAYER];
    sp_rw_effects effects = effects_of(exporter, from, moves);
    if (effects.kind != SP_RW_NO_EFFECT) {
        material->effects = sp_rw_allocate(exporter, 1, sp_rw_effects);
        *material->effects = effects;
    }
    if (moves) {
        sp_text chunk = {0};
        sp_rw_put_uv_names(&(sp_rw_writer){&chunk, SP_RW_USUAL_VERSION}, names);
        keep(exporter, &chunk, &material->extras);
    }
}

void sp_rw_enable_effects(const sp_rw_exporter *exporter, const sp_rw_geometry *geometry, sp_rw_atomic *atomic)
{
    bool has_effects = false;
    for (size_t i = 0; i < geometry->material_count; i++) {
        has_effects = has_effects || geometry->materials[i].effects;
    }
    if (has_effects) {
        sp_text chunk = {0};
        const sp_rw_writer writer = {&chunk, SP_RW_USUAL_VERSION};
        size_t start = sp_rw_begin(&writer, SP_RW_MATERIAL_EFFECTS);
        sp_put_u32(&chunk, 1);
        sp_rw_end(&writer, start);
        keep(exporter, &chunk, &atomic->extras);
    }
}

void sp_rw_export_motions(const sp_rw_exporter *exporter, sp_rw_extras *before)
{
    const sp_model *model = exporter->model;
    uint8_t *written_layers = sp_rw_allocate(exporter, model->uv_motions.count + 1, uint8_t);
    sp_rw_uv_animations animations = {0};
    SP_EACH (const sp_material, material, &model->materials) {
        for (int layer = 0; layer < SP_TEXTURE_LAYER_COUNT; layer++) {
            uint32_t motion = material->effects.motions[layer];
            if (motion != 0 && !(written_layers[motion] >> layer & 1)) {
                written_layers[motion] |= (uint8_t)(1 << layer);
                sp_rw_uv_animation animation = {name_motion(exporter, motion, layer)};
                animation.layers[layer] = model->uv_motions.items[motion - 1];
                sp_array_push(&animations, animation);
            }
        }
    }
    if (animations.count > 0) {
        sp_text chunk = {0};
        sp_rw_put_uv_animations(&(sp_rw_writer){&chunk, SP_RW_USUAL_VERSION}, animations.items, animations.count);
        keep(exporter, &chunk, before);
    }
    sp_array_deinit(&animations);
}
