#include "model/geometry.h"

#include <assert.h>

void sp_geometry_end_level(sp_geometry *geometry, double error)
{
    assert(geometry->level_count < SP_MAX_DETAIL_LEVELS);
    uint32_t first = 0;
    if (geometry->level_count > 0) {
        const sp_detail_level *before = &geometry->levels[geometry->level_count - 1];
        first = before->first_index + before->index_count;
    }
    geometry->levels[geometry->level_count++] =
        (sp_detail_level){first, (uint32_t)geometry->indices.count - first, error};

    geometry->bounds = SP_BOUNDS_EMPTY;
    SP_EACH (sp_vertex, vertex, &geometry->vertices) {
        sp_vec3 point = {vertex->position[0], vertex->position[1], vertex->position[2]};
        geometry->bounds = sp_bounds_join(geometry->bounds, (sp_bounds){point, point});
    }
}

int sp_geometry_pick_level(const sp_geometry *geometry, double tolerance)
{
    int level = 0;
    while (level + 1 < geometry->level_count && geometry->levels[level + 1].error <= tolerance) {
        level++;
    }
    return level;
}

void sp_geometry_deinit(sp_geometry *geometry)
{
    sp_array_deinit(&geometry->vertices);
    sp_array_deinit(&geometry->indices);
    *geometry = (sp_geometry){0};
}
