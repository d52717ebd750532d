// meshoptimizer will not collapse an edge between vertices that differ, which on a flat-shaded model is every edge.
// So it is shown corners: vertices that differ only in their shading count as one. Each new triangle then gets, at each
// corner, the vertex that faces most its way. Seams of texture and colour, and the rims of sections, stay in place;
// only the far levels cross them.
#include "formats/models/simplify.h"

#include "core/hash.h"
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/models/bend.h"
#include "formats/models/simplifier.h"

#include <meshoptimizer.h>

enum {
    FEWEST_TRIANGLES = 32,
};

/// How far each attempt may stray, as a share of the geometry's size.
static const double tolerances[] = {0.003, 0.012, 0.04};

uint64_t *sp_geometry_motions(const sp_geometry *geometry)
{
    size_t count = geometry->vertices.count;
    uint64_t *motions = sp_alloc(count, sizeof *motions);
    for (size_t i = 0; i < geometry->influences.count; i++) {
        motions[i] = sp_hash_bytes(SP_HASH_START, &geometry->influences.items[i], sizeof(sp_influences));
    }
    for (size_t i = 0; i < geometry->night_colors.count; i++) {
        motions[i] =
            sp_hash_bytes(sp_hash_mix(motions[i] + 1), &geometry->night_colors.items[i], sizeof(sp_night_color));
    }
    for (size_t i = 0; i < geometry->dual_uvs.count; i++) {
        motions[i] = sp_hash_bytes(sp_hash_mix(motions[i] + 1), &geometry->dual_uvs.items[i], sizeof(sp_dual_uv));
    }
    for (size_t i = 0; count > 0 && i < geometry->morph_offsets.count; i++) {
        uint64_t before = sp_hash_mix(motions[i % count] + 1);
        motions[i % count] = sp_hash_bytes(before, &geometry->morph_offsets.items[i], sizeof(sp_morph_offset));
    }
    return motions;
}

static void find_corners(sp_simplifier *s)
{
    const sp_vertex *vertices = s->geometry->vertices.items;
    size_t count = s->geometry->vertices.count;
    uint64_t *motions = sp_geometry_motions(s->geometry);
    const struct meshopt_Stream streams[] = {
        {vertices->position, sizeof vertices->position, sizeof *vertices},
        {vertices->uv, sizeof vertices->uv, sizeof *vertices},
        {vertices->color, sizeof vertices->color, sizeof *vertices},
        {motions, sizeof *motions, sizeof *motions},
    };
    sp_link_equal_vertices(streams, SP_COUNT(streams), count, &s->corners, &s->twins);
    free(motions);
}

static void add_level(sp_simplifier *s, sp_section *section, const uint32_t *corners, size_t count, double error)
{
    sp_geometry *geometry = s->geometry;
    error = fmax(error, section->levels[section->level_count - 1].error);
    section->levels[section->level_count++] =
        (sp_detail_level){(uint32_t)geometry->indices.count, (uint32_t)count, error};
    for (size_t i = 0; i < count; i += 3) {
        sp_vec3 normal = sp_vec3_normalize(sp_geometry_face_normal(geometry, &corners[i]));
        for (size_t j = i; j < i + 3; j++) {
            sp_array_push(&geometry->indices, sp_simplifier_vertex_facing(s, corners[j], normal));
        }
    }
}

static void simplify_section(sp_simplifier *s, sp_section *section)
{
    const sp_detail_level *full = &section->levels[0];
    sp_bare_mesh mesh =
        sp_bare_mesh_of(s, &s->geometry->indices.items[full->first_index], full->index_count, s->corners);
    uint32_t *coarse = sp_alloc(full->index_count, sizeof *coarse);
    for (size_t attempt = 0; attempt < SP_COUNT(tolerances); attempt++) {
        size_t before = section->levels[section->level_count - 1].index_count;
        double estimate = 0;
        size_t count = sp_bare_mesh_simplify(&mesh, before / 12 * 3, tolerances[attempt] * s->size,
                                             meshopt_SimplifyLockBorder, coarse, &estimate);
        if (count > 0 && (double)count <= SP_LEAST_SAVING * (double)before) {
            double error = sp_bare_mesh_stray(&mesh, coarse, count, estimate);
            for (size_t i = 0; i < count; i++) {
                coarse[i] = mesh.vertices.items[coarse[i]];
            }
            add_level(s, section, coarse, count, error);
        }
    }
    free(coarse);
    sp_bare_mesh_deinit(&mesh);
}

static void append_added_vertices(const sp_simplifier *s)
{
    size_t old_count = s->geometry->vertices.count;
    size_t count = old_count + s->added.count;
    uint32_t *sources = sp_alloc(count, sizeof *sources);
    for (size_t i = 0; i < count; i++) {
        sources[i] = i < old_count ? (uint32_t)i : s->added.items[i - old_count].source;
    }
    sp_geometry_gather(s->geometry, sources, count);
    for (size_t i = old_count; i < count; i++) {
        sp_vertex *vertex = &s->geometry->vertices.items[i];
        const sp_added_vertex *added = &s->added.items[i - old_count];
        sp_vertex painted = s->geometry->vertices.items[added->paint];
        memcpy(painted.position, vertex->position, sizeof painted.position);
        *vertex = painted;
        sp_store_vec3(vertex->normal, added->normal);
        sp_vertex_aim_tangent(vertex, sp_vec3_of_floats(vertex->tangent));
    }
    free(sources);
}

void sp_geometry_add_levels(sp_geometry *geometry, const sp_affine *bend)
{
    sp_simplifier s = {.geometry = geometry, .bent = sp_bend_vertices(geometry, bend)};
    find_corners(&s);
    s.size = meshopt_simplifyScale(geometry->vertices.items->position, geometry->vertices.count, sizeof(sp_vertex));
    SP_EACH (sp_section, section, &geometry->sections) {
        if (section->topology == SP_TRIANGLES && section->levels[0].index_count >= 3 * FEWEST_TRIANGLES) {
            simplify_section(&s, section);
        }
    }
    sp_simplifier_add_far_levels(&s);
    append_added_vertices(&s);
    sp_array_deinit(&s.added);
    free(s.bent);
    free(s.twins);
    free(s.corners);
}
