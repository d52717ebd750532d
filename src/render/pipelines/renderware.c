#include "render/pipelines/renderware.h"

#include "core/memory.h"
#include "model/color.h"
#include "render/pipelines/lighting.h"

/// The effects take the units of maps that no pipeline reads.
static const sp_map_kind bump_unit = SP_EMISSIVE_MAP;
static const sp_map_kind dual_unit = SP_METAL_ROUGHNESS_MAP;

void sp_renderware_instance(sp_gpu_buffer *vertex_data, const sp_geometry *geometry)
{
    if (geometry->night_colors.count + geometry->dual_uvs.count == 0) {
        return;
    }
    size_t count = geometry->vertices.count + geometry->dual_uvs.count;
    float(*rows)[4] = sp_alloc(count, sizeof *rows);
    for (size_t i = 0; i < geometry->night_colors.count; i++) {
        for (size_t j = 0; j < 3; j++) {
            rows[i][j] = (float)sp_linear_to_srgb(geometry->night_colors.items[i].color[j] / (double)UINT16_MAX);
        }
    }
    for (size_t i = 0; i < geometry->dual_uvs.count; i++) {
        memcpy(rows[geometry->vertices.count + i], &geometry->dual_uvs.items[i], sizeof(sp_dual_uv));
    }
    sp_gpu_buffer_fill(vertex_data, rows, count * sizeof *rows);
    free(rows);
}

/// False, with white in its place, if there is none, or none yet.
static bool bind_effect_map(sp_stock *stock, sp_map_kind unit, const sp_effect_map *map)
{
    bool is_there = map->image != SP_NO_ASSET && sp_stock_image_state(stock, map->image) == SP_IMAGE_LOADED;
    if (is_there) {
        sp_stock_bind_map(stock, unit, map->image, map->sampling, false);
    } else {
        sp_stock_bind_blank(stock, unit, SP_BLANK_WHITE);
    }
    return is_there;
}

static void set_motion(sp_draw *draw, const char *name, uint32_t motion)
{
    float rows[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (motion != 0) {
        const sp_uv_motion *own = &draw->part->instance->model->uv_motions.items[motion - 1];
        sp_uv_motion_sample(own, draw->painter->lighting->uniforms.eye[3], rows);
    }
    sp_draw_set_uniform(draw, name, (const float *)rows, 9);
}

/// All copies in a batch have one material of one model, and no Mesh changes its effects.
static void set_effects(sp_draw *draw)
{
    const sp_instance *instance = draw->part->instance;
    const sp_surface *surface = sp_look_surface(&instance->look, draw->section);
    const sp_material_effects *effects = &instance->model->materials.items[draw->section->material].effects;
    sp_stock *stock = &draw->painter->stock;
    bind_effect_map(stock, bump_unit, &surface->bump_map);
    bool is_dual = bind_effect_map(stock, dual_unit, &surface->dual_map);
    const float factors[] = {(float)(is_dual ? effects->source : SP_FACTOR_ZERO),
                             (float)(is_dual ? effects->destination : SP_FACTOR_ONE)};
    sp_draw_set_uniform(draw, "bumpiness", &effects->bumpiness, 1);
    sp_draw_set_uniform(draw, "dual_factors", factors, 2);
    sp_draw_set_uniform(draw, "has_dual_uvs", &(float){draw->part->geometry->dual_uvs.count > 0 ? 1 : 0}, 1);
    set_motion(draw, "base_motion", effects->motions[SP_BASE_LAYER]);
    set_motion(draw, "dual_motion", effects->motions[SP_DUAL_LAYER]);
}

void sp_renderware_render(sp_draw *draw)
{
    const sp_model *model = draw->part->instance->model;
    int material = draw->section->material;
    float night = draw->part->geometry->night_colors.count > 0 ? (float)draw->painter->night_lights : 0;
    bool mirrors = material != SP_NO_MATERIAL && (draw->options & SP_WITH_SPECULAR_MAP);
    float reflection = mirrors ? model->materials.items[material].vertex_lighting.reflection : 0;
    sp_draw_set_uniform(draw, "night", &night, 1);
    sp_draw_set_uniform(draw, "reflection", &reflection, 1);
    if (draw->options & SP_WITH_MATERIAL_EFFECTS) {
        set_effects(draw);
    }
    sp_draw_section(draw);
}
