#include "render/pipelines/renderware.h"

#include "core/memory.h"
#include "model/color.h"

void sp_renderware_instance(sp_instancing *instancing, const sp_geometry *geometry)
{
    size_t count = geometry->night_colors.count;
    float *shown = sp_alloc(count, sizeof(float[4]));
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < 3; j++) {
            shown[4 * i + j] = (float)sp_linear_to_srgb(geometry->night_colors.items[i].color[j] / (double)UINT16_MAX);
        }
    }
    if (count > 0) {
        sp_instancing_set_vertex_data(instancing, shown);
    }
    free(shown);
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
    sp_draw_section(draw);
}
