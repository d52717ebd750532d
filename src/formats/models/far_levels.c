// Far levels are made from a geometry's shape alone, across every seam of colour, texture and material. Each coarse
// triangle is then painted as the patch of the original that it mostly covers, and goes to that patch's section.
// All sections get the same error, so they switch together and leave no cracks.
#include "formats/models/simplifier.h"

#include "core/memory.h"
#include "formats/models/assemble.h"
#include "formats/models/stray.h"

#include <meshoptimizer.h>

enum {
    FEWEST_TRIANGLES = 32,
    PROBES = 7, ///< For each coarse triangle.
};

/// How far each attempt may stray on average, as a share of the geometry's size.
static const double tolerances[] = {0.004, 0.009, 0.019, 0.04, 0.08};

/// A level's error is never given as less than this share, since colours move even where the shape does not.
static const double least_error = 0.02;

/// A level that strays further than this share has lost a limb.
static const double worst_error = 0.15;

static const double probe_weights[PROBES][3] = {
    {1 / 3.0, 1 / 3.0, 1 / 3.0}, {0.6, 0.2, 0.2},   {0.2, 0.6, 0.2},   {0.2, 0.2, 0.6},
    {0.1, 0.45, 0.45},           {0.45, 0.1, 0.45}, {0.45, 0.45, 0.1},
};

typedef struct far_maker {
    sp_simplifier *s;
    SP_ARRAY(uint32_t) indices;  ///< Of every section's finest triangles, in the same order as the mesh's.
    SP_ARRAY(uint32_t) sections; ///< For each of those triangles.
    uint32_t *places;            ///< For each vertex, the first that is always in the same place.
    uint32_t *neighbours;        ///< Links the vertices of each place in a ring.
    uint32_t *patches;           ///< A forest of corners. Those of one tree are joined with no seam between them.
    sp_bare_mesh mesh;
} far_maker;

static void gather_triangles(far_maker *m)
{
    const sp_geometry *geometry = m->s->geometry;
    for (uint32_t number = 0; number < geometry->sections.count; number++) {
        const sp_section *section = &geometry->sections.items[number];
        for (uint32_t i = 0; section->topology == SP_TRIANGLES && i < section->levels[0].index_count; i++) {
            sp_array_push(&m->indices, geometry->indices.items[section->levels[0].first_index + i]);
            if (i % 3 == 0) {
                sp_array_push(&m->sections, number);
            }
        }
    }
}

static void find_places(far_maker *m)
{
    const sp_geometry *geometry = m->s->geometry;
    const struct meshopt_Stream streams[] = {
        {geometry->vertices.items->position, 3 * sizeof(float), sizeof(sp_vertex)},
        {m->s->bent, 3 * sizeof(float), 3 * sizeof(float)},
    };
    sp_link_equal_vertices(streams, SP_COUNT(streams), geometry->vertices.count, &m->places, &m->neighbours);
}

static uint32_t patch_of(far_maker *m, uint32_t vertex)
{
    uint32_t corner = m->s->corners[vertex];
    while (m->patches[corner] != corner) {
        m->patches[corner] = m->patches[m->patches[corner]];
        corner = m->patches[corner];
    }
    return corner;
}

static void find_patches(far_maker *m)
{
    m->patches = sp_alloc(m->s->geometry->vertices.count, sizeof *m->patches);
    for (uint32_t i = 0; i < m->s->geometry->vertices.count; i++) {
        m->patches[i] = i;
    }
    for (size_t i = 0; i < m->indices.count; i++) {
        uint32_t first = patch_of(m, m->indices.items[i - i % 3]);
        m->patches[patch_of(m, m->indices.items[i])] = first;
    }
}

static sp_vec3 point_of(const far_maker *m, size_t point)
{
    return sp_vec3_of_floats(&m->mesh.rest.items[3 * point]);
}

/// A probe that finds nothing near it stays with a triangle at one of its corners.
static sp_probe *probe_original(const far_maker *m, const uint32_t *coarse, size_t count, double error)
{
    const sp_bare_mesh *mesh = &m->mesh;
    uint32_t *triangle_at = sp_alloc(mesh->vertices.count, sizeof *triangle_at);
    for (uint32_t i = 0; i < mesh->indices.count; i++) {
        triangle_at[mesh->indices.items[i]] = i - i % 3;
    }
    size_t probe_count = count / 3 * PROBES;
    sp_probe *probes = sp_alloc(probe_count, sizeof *probes);
    for (size_t i = 0; i < probe_count; i++) {
        const uint32_t *points = &coarse[i / PROBES * 3];
        const sp_vec3 at[3] = {point_of(m, points[0]), point_of(m, points[1]), point_of(m, points[2])};
        for (int corner = 0; corner < 3; corner++) {
            probes[i].point = sp_vec3_add_scaled(probes[i].point, at[corner], probe_weights[i % PROBES][corner]);
        }
        probes[i].facing = sp_vec3_normalize(sp_vec3_cross(sp_vec3_sub(at[1], at[0]), sp_vec3_sub(at[2], at[0])));
        probes[i].first_index = triangle_at[points[0]];
    }
    sp_settle_probes(mesh->rest.items, mesh->vertices.count, mesh->indices.items, mesh->indices.count, error, probes,
                     probe_count);
    free(triangle_at);
    return probes;
}

static bool agree(far_maker *m, const sp_probe *a, const sp_probe *b)
{
    return m->sections.items[a->first_index / 3] == m->sections.items[b->first_index / 3] &&
           patch_of(m, m->indices.items[a->first_index]) == patch_of(m, m->indices.items[b->first_index]);
}

static const sp_probe *most_agreed(far_maker *m, const sp_probe probes[PROBES])
{
    const sp_probe *best = probes;
    int most = 0;
    for (int i = 0; i < PROBES; i++) {
        int votes = 0;
        for (int j = i; j < PROBES; j++) {
            votes += agree(m, &probes[i], &probes[j]);
        }
        if (votes > most) {
            most = votes;
            best = &probes[i];
        }
    }
    return best;
}

static bool find_in_patch(far_maker *m, uint32_t place, uint32_t patch, uint32_t *corner)
{
    uint32_t vertex = place;
    do {
        if (patch_of(m, vertex) == patch) {
            *corner = m->s->corners[vertex];
            return true;
        }
        vertex = m->neighbours[vertex];
    } while (vertex != place);
    return false;
}

/// A triangle that lies within its patch keeps that patch's texture. One that reaches out of it is of one colour.
static void add_triangle(far_maker *m, const uint32_t points[3], const sp_probe *probe)
{
    uint32_t paint = m->indices.items[probe->first_index];
    uint32_t corners[3] = {0};
    bool is_within = true;
    for (int i = 0; is_within && i < 3; i++) {
        is_within = find_in_patch(m, m->mesh.vertices.items[points[i]], patch_of(m, paint), &corners[i]);
    }
    bool has_area = sp_vec3_length(probe->facing) > 0.5;
    sp_vec3 normal = has_area ? probe->facing : sp_vec3_of_floats(m->s->geometry->vertices.items[paint].normal);
    for (int i = 0; i < 3; i++) {
        sp_added_vertex plain = {m->mesh.vertices.items[points[i]], paint, normal};
        uint32_t vertex =
            is_within ? sp_simplifier_vertex_facing(m->s, corners[i], normal) : sp_simplifier_add_vertex(m->s, plain);
        sp_array_push(&m->s->geometry->indices, vertex);
    }
}

static void add_level(far_maker *m, const uint32_t *coarse, size_t count, double error)
{
    sp_geometry *geometry = m->s->geometry;
    sp_probe *probes = probe_original(m, coarse, count, error);
    for (size_t i = 0; i < count / 3; i++) {
        probes[i] = *most_agreed(m, &probes[i * PROBES]);
    }
    for (uint32_t number = 0; number < geometry->sections.count; number++) {
        sp_section *section = &geometry->sections.items[number];
        if (section->topology != SP_TRIANGLES) {
            continue;
        }
        size_t first = geometry->indices.count;
        for (size_t i = 0; i < count / 3; i++) {
            if (m->sections.items[probes[i].first_index / 3] == number) {
                add_triangle(m, &coarse[3 * i], &probes[i]);
            }
        }
        section->level_count = sp_section_pick_level(section, nextafter(error, 0)) + 1;
        section->levels[section->level_count++] =
            (sp_detail_level){(uint32_t)first, (uint32_t)(geometry->indices.count - first), error};
    }
    free(probes);
}

static size_t coarsest_index_count(const sp_geometry *geometry)
{
    size_t count = 0;
    SP_EACH (const sp_section, section, &geometry->sections) {
        if (section->topology == SP_TRIANGLES) {
            count += section->levels[section->level_count - 1].index_count;
        }
    }
    return count;
}

static void try_level(far_maker *m, double tolerance)
{
    double size = m->s->size;
    uint32_t *coarse = sp_alloc(m->indices.count, sizeof *coarse);
    double estimate = 0;
    size_t count = sp_bare_mesh_simplify(&m->mesh, 0, tolerance * size, 0, coarse, &estimate);
    // What does not beat the coarsest level so far is not worth measuring.
    if (count > 0 && (double)count <= SP_LEAST_SAVING * (double)coarsest_index_count(m->s->geometry)) {
        double error = sp_bare_mesh_stray(&m->mesh, coarse, count, fmax(estimate, least_error * size));
        if (error <= worst_error * size) {
            add_level(m, coarse, count, error);
        }
    }
    free(coarse);
}

void sp_simplifier_add_far_levels(sp_simplifier *s)
{
    far_maker m = {.s = s};
    gather_triangles(&m);
    if (m.sections.count >= FEWEST_TRIANGLES && s->size > 0) {
        find_places(&m);
        find_patches(&m);
        m.mesh = sp_bare_mesh_of(s, m.indices.items, m.indices.count, m.places);
        for (size_t i = 0; i < SP_COUNT(tolerances); i++) {
            try_level(&m, tolerances[i]);
        }
    }
    sp_bare_mesh_deinit(&m.mesh);
    free(m.patches);
    free(m.neighbours);
    free(m.places);
    sp_array_deinit(&m.sections);
    sp_array_deinit(&m.indices);
}
