#include "model/geometry.h"

#include "model/affine.h"

#include <assert.h>
#include <stdlib.h>

void sp_geometry_end_level(sp_geometry *geometry, double error)
{
    if (geometry->sections.count == 0) {
        sp_array_push(&geometry->sections, (sp_section){.material = SP_NO_MATERIAL});
    }
    sp_section *section = &geometry->sections.items[0];
    assert(section->level_count < SP_MAX_DETAIL_LEVELS);
    uint32_t first = 0;
    if (section->level_count > 0) {
        const sp_detail_level *before = &section->levels[section->level_count - 1];
        first = before->first_index + before->index_count;
    }
    section->levels[section->level_count++] =
        (sp_detail_level){first, (uint32_t)geometry->indices.count - first, error};
    sp_geometry_measure(geometry);
}

void sp_geometry_measure(sp_geometry *geometry)
{
    geometry->bounds = SP_BOUNDS_EMPTY;
    SP_EACH (sp_vertex, vertex, &geometry->vertices) {
        sp_vec3 point = {vertex->position[0], vertex->position[1], vertex->position[2]};
        geometry->bounds = sp_bounds_join(geometry->bounds, (sp_bounds){point, point});
    }
}

sp_bounds sp_geometry_bounds_of(const sp_geometry *geometry, const sp_detail_level *run)
{
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    for (uint32_t i = run->first_index; i < run->first_index + run->index_count; i++) {
        sp_vec3 point = sp_vec3_of_floats(geometry->vertices.items[geometry->indices.items[i]].position);
        bounds = sp_bounds_join(bounds, (sp_bounds){point, point});
    }
    return bounds;
}

int sp_section_pick_level(const sp_section *section, double tolerance)
{
    int level = 0;
    while (level + 1 < section->level_count && section->levels[level + 1].error <= tolerance) {
        level++;
    }
    return level;
}

void sp_geometry_deinit(sp_geometry *geometry)
{
    SP_EACH (char *, name, &geometry->morph_names) {
        free(*name);
    }
    sp_array_deinit(&geometry->vertices);
    sp_array_deinit(&geometry->indices);
    sp_array_deinit(&geometry->sections);
    sp_array_deinit(&geometry->influences);
    sp_array_deinit(&geometry->night_colors);
    sp_array_deinit(&geometry->dual_uvs);
    sp_array_deinit(&geometry->morph_names);
    sp_array_deinit(&geometry->morph_offsets);
    *geometry = (sp_geometry){0};
}
