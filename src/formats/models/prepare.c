#include "formats/models/prepare.h"

#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/models/simplify.h"

#include <meshoptimizer.h>

/// Moves each vertex to where `remap` says, and drops those that it sends nowhere.
static void apply_remap(sp_geometry *geometry, const uint32_t *remap, size_t new_count)
{
    uint32_t *sources = sp_alloc(new_count, sizeof *sources);
    for (uint32_t i = 0; i < geometry->vertices.count; i++) {
        if (remap[i] != UINT32_MAX) {
            sources[remap[i]] = i;
        }
    }
    SP_EACH (uint32_t, index, &geometry->indices) {
        *index = remap[*index];
    }
    sp_geometry_gather(geometry, sources, new_count);
    free(sources);
}

static void weld(sp_geometry *geometry)
{
    size_t count = geometry->vertices.count;
    uint64_t *motions = sp_geometry_motions(geometry);
    uint32_t *remap = sp_alloc(count, sizeof *remap);
    const struct meshopt_Stream streams[] = {
        {geometry->vertices.items, sizeof(sp_vertex), sizeof(sp_vertex)},
        {motions, sizeof *motions, sizeof *motions},
    };
    // It insists on whole triangles, which lines and points need not add up to.
    size_t index_count = geometry->indices.count;
    for (uint32_t filler = geometry->indices.items[0]; geometry->indices.count % 3 != 0;) {
        sp_array_push(&geometry->indices, filler);
    }
    size_t new_count = meshopt_generateVertexRemapMulti(remap, geometry->indices.items, geometry->indices.count, count,
                                                        streams, SP_COUNT(streams));
    geometry->indices.count = index_count;
    apply_remap(geometry, remap, new_count);
    free(remap);
    free(motions);
}

/// Sums over a vertex's faces, each weighted by its area, of how far the surface goes along the image.
typedef struct stretch {
    sp_vec3 right, up;
    double width, height, area;
} stretch;

static void add_stretch(const sp_geometry *geometry, const uint32_t corners[3], stretch *sums)
{
    const sp_vertex *a = &geometry->vertices.items[corners[0]];
    const sp_vertex *b = &geometry->vertices.items[corners[1]];
    const sp_vertex *c = &geometry->vertices.items[corners[2]];
    sp_vec3 ab = sp_vec3_sub(sp_vec3_of_floats(b->position), sp_vec3_of_floats(a->position));
    sp_vec3 ac = sp_vec3_sub(sp_vec3_of_floats(c->position), sp_vec3_of_floats(a->position));
    sp_vec2 to_b = {b->uv[0] - a->uv[0], a->uv[1] - b->uv[1]};
    sp_vec2 to_c = {c->uv[0] - a->uv[0], a->uv[1] - c->uv[1]};
    double determinant = to_b.x * to_c.y - to_c.x * to_b.y;
    if (fabs(determinant) < 1e-14) {
        return;
    }
    sp_vec3 right = sp_vec3_scale(sp_vec3_add_scaled(sp_vec3_scale(ab, to_c.y), ac, -to_b.y), 1 / determinant);
    sp_vec3 up = sp_vec3_scale(sp_vec3_add_scaled(sp_vec3_scale(ac, to_b.x), ab, -to_c.x), 1 / determinant);
    double area = sp_vec3_length(sp_vec3_cross(ab, ac));
    for (int i = 0; i < 3; i++) {
        stretch *sum = &sums[corners[i]];
        sum->right = sp_vec3_add_scaled(sum->right, sp_vec3_normalize(right), area);
        sum->up = sp_vec3_add_scaled(sum->up, sp_vec3_normalize(up), area);
        sum->width += sp_vec3_length(right) * area;
        sum->height += sp_vec3_length(up) * area;
        sum->area += area;
    }
}

static void apply_stretch(sp_vertex *vertex, const stretch *sum)
{
    vertex->span[0] = sum->area > 0 ? (float)fmin(sum->width / sum->area, 1e9) : 1;
    vertex->span[1] = sum->area > 0 ? (float)fmin(sum->height / sum->area, 1e9) : 1;
    if (vertex->tangent[3] == 0) {
        sp_vertex_aim_tangent(vertex, sum->area > 0 ? sp_vec3_scale(sum->right, 1 / sum->area) : (sp_vec3){0, 0, 0});
        sp_vec3 up = sp_vec3_cross(sp_vec3_of_floats(vertex->normal), sp_vec3_of_floats(vertex->tangent));
        vertex->tangent[3] = sp_vec3_dot(up, sum->up) < 0 ? -1 : 1;
    }
}

static void fill_in_tangents(sp_geometry *geometry)
{
    stretch *sums = sp_alloc(geometry->vertices.count, sizeof *sums);
    SP_EACH (const sp_section, section, &geometry->sections) {
        const sp_detail_level *level = &section->levels[0];
        for (uint32_t i = 0; section->topology == SP_TRIANGLES && i < level->index_count; i += 3) {
            add_stretch(geometry, &geometry->indices.items[level->first_index + i], sums);
        }
    }
    for (size_t i = 0; i < geometry->vertices.count; i++) {
        apply_stretch(&geometry->vertices.items[i], &sums[i]);
    }
    free(sums);
}

static void order_triangles(sp_geometry *geometry)
{
    SP_EACH (const sp_section, section, &geometry->sections) {
        for (int i = 0; section->topology == SP_TRIANGLES && i < section->level_count; i++) {
            uint32_t *indices = &geometry->indices.items[section->levels[i].first_index];
            meshopt_optimizeVertexCache(indices, indices, section->levels[i].index_count, geometry->vertices.count);
        }
    }
}

/// Vertices go in the order of their first use. meshoptimizer's own call for this takes only triangles.
static void order_vertices(sp_geometry *geometry)
{
    uint32_t *remap = sp_alloc(geometry->vertices.count, sizeof *remap);
    memset(remap, 0xff, geometry->vertices.count * sizeof *remap);
    uint32_t used = 0;
    SP_EACH (const uint32_t, index, &geometry->indices) {
        if (remap[*index] == UINT32_MAX) {
            remap[*index] = used++;
        }
    }
    apply_remap(geometry, remap, used);
    free(remap);
}

void sp_geometry_prepare(sp_geometry *geometry, const sp_affine *bend)
{
    if (geometry->indices.count > 0) {
        weld(geometry);
        fill_in_tangents(geometry);
        sp_geometry_add_levels(geometry, bend);
        weld(geometry); // Levels add a vertex for each corner that needs one, so many are equal.
        order_triangles(geometry);
    }
    order_vertices(geometry);
}
