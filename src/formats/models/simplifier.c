#include "formats/models/simplifier.h"

#include "core/memory.h"
#include "formats/models/stray.h"
#include "model/affine.h"

#include <meshoptimizer.h>

/// A vertex that faces further from its triangle than this (a cosine) is replaced by one that faces with it.
static const double worst_hard_normal = 0.8;
static const double worst_smooth_normal = 0.1;

void sp_link_equal_vertices(const struct meshopt_Stream *streams, size_t stream_count, size_t count, uint32_t **firsts,
                            uint32_t **ring)
{
    size_t padded = (count + 2) / 3 * 3;
    uint32_t *first = sp_alloc(padded, sizeof *first);
    uint32_t *next = sp_alloc(padded, sizeof *next);
    for (uint32_t i = 0; i < count; i++) {
        next[i] = i;
    }
    meshopt_generateShadowIndexBufferMulti(first, next, padded, count, streams, stream_count);
    for (uint32_t i = 0; i < count; i++) {
        next[i] = next[first[i]];
        next[first[i]] = i;
    }
    *firsts = first;
    *ring = next;
}

sp_bare_mesh sp_bare_mesh_of(const sp_simplifier *s, const uint32_t *indices, size_t count, const uint32_t *same)
{
    sp_bare_mesh mesh = {0};
    uint32_t *places = sp_alloc(s->geometry->vertices.count, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        size_t vertex = same[indices[i]];
        if (places[vertex] == 0) {
            sp_array_push(&mesh.vertices, (uint32_t)vertex);
            places[vertex] = (uint32_t)mesh.vertices.count;
            for (size_t axis = 0; axis < 3; axis++) {
                sp_array_push(&mesh.rest, s->geometry->vertices.items[vertex].position[axis]);
                sp_array_push(&mesh.bent, s->bent[3 * vertex + axis]);
            }
        }
        sp_array_push(&mesh.indices, places[vertex] - 1);
    }
    free(places);
    return mesh;
}

void sp_bare_mesh_deinit(sp_bare_mesh *mesh)
{
    sp_array_deinit(&mesh->indices);
    sp_array_deinit(&mesh->vertices);
    sp_array_deinit(&mesh->rest);
    sp_array_deinit(&mesh->bent);
}

size_t sp_bare_mesh_simplify(const sp_bare_mesh *mesh, size_t goal, double tolerance, unsigned options,
                             uint32_t *coarse, double *estimate)
{
    double size = meshopt_simplifyScale(mesh->bent.items, mesh->vertices.count, 3 * sizeof(float));
    if (!(size > 0)) {
        return 0;
    }
    float share = 0;
    size_t count =
        meshopt_simplify(coarse, mesh->indices.items, mesh->indices.count, mesh->bent.items, mesh->vertices.count,
                         3 * sizeof(float), goal, (float)(tolerance / size), options, &share);
    *estimate = share * size;
    return count;
}

double sp_bare_mesh_stray(const sp_bare_mesh *mesh, const uint32_t *coarse, size_t count, double at_least)
{
    double stray = sp_measure_stray(mesh->rest.items, mesh->vertices.count, coarse, count, at_least);
    bool bends = memcmp(mesh->rest.items, mesh->bent.items, mesh->rest.count * sizeof(float)) != 0;
    return bends ? sp_measure_stray(mesh->bent.items, mesh->vertices.count, coarse, count, stray) : stray;
}

uint32_t sp_simplifier_add_vertex(sp_simplifier *s, sp_added_vertex vertex)
{
    sp_array_push(&s->added, vertex);
    return (uint32_t)(s->geometry->vertices.count + s->added.count - 1);
}

uint32_t sp_simplifier_vertex_facing(sp_simplifier *s, uint32_t corner, sp_vec3 normal)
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
    return sp_simplifier_add_vertex(s, (sp_added_vertex){best, best, normal});
}
