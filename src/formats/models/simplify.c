// meshoptimizer will not collapse an edge between vertices that differ, which on a flat-shaded model is every edge.
// So it is shown corners: vertices that differ only in their shading count as one. Each new triangle then gets, at each
// corner, the vertex that faces most its way. Seams of texture and colour, and the rims of sections, stay in place.
#include "formats/models/simplify.h"

#include "core/hash.h"
#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/models/stray.h"

#include <meshoptimizer.h>

enum {
    FEWEST_TRIANGLES = 32,
};

/// How far each attempt may stray, as a share of the geometry's size.
static const float tolerances[] = {0.003F, 0.012F, 0.04F};

/// A level must be this much of the one before it, or less.
static const double least_saving = 0.75;

/// A vertex that faces further from its triangle than this (a cosine) is replaced by one that faces with it.
static const double worst_hard_normal = 0.8;
static const double worst_smooth_normal = 0.1;

typedef struct added_vertex {
    uint32_t source;
    sp_vec3 normal;
} added_vertex;

typedef struct simplifier {
    sp_geometry *geometry;
    uint32_t *corners; ///< For each vertex, the first that differs from it only in shading.
    uint32_t *twins;   ///< Links the vertices of each corner in a ring.
    SP_ARRAY(added_vertex) added;
} simplifier;

uint64_t *sp_geometry_motions(const sp_geometry *geometry)
{
    size_t count = geometry->vertices.count;
    uint64_t *motions = sp_alloc(count, sizeof *motions);
    for (size_t i = 0; i < geometry->influences.count; i++) {
        motions[i] = sp_hash_bytes(SP_HASH_START, &geometry->influences.items[i], sizeof(sp_influences));
    }
    for (size_t i = 0; count > 0 && i < geometry->morph_offsets.count; i++) {
        uint64_t before = sp_hash_mix(motions[i % count] + 1);
        motions[i % count] = sp_hash_bytes(before, &geometry->morph_offsets.items[i], sizeof(sp_morph_offset));
    }
    return motions;
}

static void find_corners(simplifier *s)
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
    size_t padded = (count + 2) / 3 * 3;
    s->corners = sp_alloc(padded, sizeof *s->corners);
    s->twins = sp_alloc(padded, sizeof *s->twins);
    for (uint32_t i = 0; i < count; i++) {
        s->twins[i] = i;
    }
    meshopt_generateShadowIndexBufferMulti(s->corners, s->twins, padded, count, streams, SP_COUNT(streams));
    for (uint32_t i = 0; i < count; i++) {
        s->twins[i] = s->twins[s->corners[i]];
        s->twins[s->corners[i]] = i;
    }
    free(motions);
}

static uint32_t vertex_facing(simplifier *s, uint32_t corner, sp_vec3 normal)
{
    uint32_t best = corner;
    double best_facing = -INFINITY;
    uint32_t vertex = corner;
    do {
        double facing = sp_vec3_dot(sp_vec3_of_floats(s->geometry->vertices.items[vertex].normal), normal);
        if (facing > best_facing) {
            best = vertex;
            best_facing = facing;
        }
        vertex = s->twins[vertex];
    } while (vertex != corner);
    bool is_smooth = s->twins[corner] == corner;
    if (best_facing >= (is_smooth ? worst_smooth_normal : worst_hard_normal) || sp_vec3_length(normal) < 0.5) {
        return best;
    }
    sp_array_push(&s->added, (added_vertex){best, normal});
    return (uint32_t)(s->geometry->vertices.count + s->added.count - 1);
}

static void add_level(simplifier *s, sp_section *section, const uint32_t *corners, size_t count, double error)
{
    sp_geometry *geometry = s->geometry;
    error = fmax(error, section->levels[section->level_count - 1].error);
    section->levels[section->level_count++] =
        (sp_detail_level){(uint32_t)geometry->indices.count, (uint32_t)count, error};
    for (size_t i = 0; i < count; i += 3) {
        sp_vec3 normal = sp_vec3_normalize(sp_geometry_face_normal(geometry, &corners[i]));
        for (size_t j = i; j < i + 3; j++) {
            sp_array_push(&geometry->indices, vertex_facing(s, corners[j], normal));
        }
    }
}

/// meshoptimizer takes unused vertices at a used position for a seam, so it is given only those that are used.
typedef struct compact_mesh {
    uint32_t *indices;
    SP_ARRAY(uint32_t) corners;
    SP_ARRAY(float) positions;
} compact_mesh;

static compact_mesh compact(const simplifier *s, const sp_detail_level *level)
{
    compact_mesh mesh = {.indices = sp_alloc(level->index_count, sizeof(uint32_t))};
    uint32_t *places = sp_alloc(s->geometry->vertices.count, sizeof *places);
    for (uint32_t i = 0; i < level->index_count; i++) {
        uint32_t corner = s->corners[s->geometry->indices.items[level->first_index + i]];
        if (places[corner] == 0) {
            sp_array_push(&mesh.corners, corner);
            places[corner] = (uint32_t)mesh.corners.count;
            for (int axis = 0; axis < 3; axis++) {
                sp_array_push(&mesh.positions, s->geometry->vertices.items[corner].position[axis]);
            }
        }
        mesh.indices[i] = places[corner] - 1;
    }
    free(places);
    return mesh;
}

static void simplify_section(simplifier *s, sp_section *section, double size)
{
    size_t full_count = section->levels[0].index_count;
    compact_mesh mesh = compact(s, &section->levels[0]);
    const float *positions = mesh.positions.items;
    double own_size = meshopt_simplifyScale(positions, mesh.corners.count, 3 * sizeof(float));
    uint32_t *coarse = sp_alloc(full_count, sizeof *coarse);
    for (size_t attempt = 0; own_size > 0 && attempt < SP_COUNT(tolerances); attempt++) {
        size_t before = section->levels[section->level_count - 1].index_count;
        float estimate = 0;
        size_t count = meshopt_simplify(
            coarse, mesh.indices, full_count, positions, mesh.corners.count, 3 * sizeof(float), before / 12 * 3,
            tolerances[attempt] * (float)(size / own_size), meshopt_SimplifyLockBorder, &estimate);
        if (count > 0 && (double)count <= least_saving * (double)before) {
            double error = sp_measure_stray(positions, mesh.corners.count, coarse, count, estimate * own_size);
            for (size_t i = 0; i < count; i++) {
                coarse[i] = mesh.corners.items[coarse[i]];
            }
            add_level(s, section, coarse, count, error);
        }
    }
    free(coarse);
    free(mesh.indices);
    sp_array_deinit(&mesh.corners);
    sp_array_deinit(&mesh.positions);
}

static void append_added_vertices(const simplifier *s)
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
        sp_store_vec3(vertex->normal, s->added.items[i - old_count].normal);
        sp_vertex_aim_tangent(vertex, sp_vec3_of_floats(vertex->tangent));
    }
    free(sources);
}

void sp_geometry_add_levels(sp_geometry *geometry)
{
    simplifier s = {.geometry = geometry};
    find_corners(&s);
    double size =
        meshopt_simplifyScale(geometry->vertices.items->position, geometry->vertices.count, sizeof(sp_vertex));
    SP_EACH (sp_section, section, &geometry->sections) {
        if (section->topology == SP_TRIANGLES && section->levels[0].index_count >= 3 * FEWEST_TRIANGLES) {
            simplify_section(&s, section, size);
        }
    }
    append_added_vertices(&s);
    sp_array_deinit(&s.added);
    free(s.twins);
    free(s.corners);
}
