/// What the near levels of detail (simplify.c) and the far ones (far_levels.c) share.
#pragma once

#include "model/geometry.h"

/// A level must be this much of the one before it, or less.
#define SP_LEAST_SAVING 0.75

typedef struct sp_added_vertex {
    uint32_t source; ///< Gives its position and motion.
    uint32_t paint;  ///< Gives its colour and its place on the texture.
    sp_vec3 normal;
} sp_added_vertex;

typedef struct sp_simplifier {
    sp_geometry *geometry;
    double size;
    float *bent;       ///< Three for each vertex. See bend.h.
    uint32_t *corners; ///< For each vertex, the first that differs from it only in shading.
    uint32_t *twins;   ///< Links the vertices of each corner in a ring.
    SP_ARRAY(sp_added_vertex) added;
} sp_simplifier;

struct meshopt_Stream;

/// Gives each vertex the first that equals it in every stream, and links those in a ring. The caller frees both.
void sp_link_equal_vertices(const struct meshopt_Stream *streams, size_t stream_count, size_t count, uint32_t **firsts,
                            uint32_t **ring);

/// Triangles between points. meshoptimizer takes unused points at a used position for a seam, so there are none.
typedef struct sp_bare_mesh {
    SP_ARRAY(uint32_t) indices;
    SP_ARRAY(uint32_t) vertices; ///< The geometry's, for each point.
    SP_ARRAY(float) rest, bent;
} sp_bare_mesh;

/// `same` gives, for each of the geometry's vertices, the one that stands for it.
sp_bare_mesh sp_bare_mesh_of(const sp_simplifier *s, const uint32_t *indices, size_t count, const uint32_t *same);
void sp_bare_mesh_deinit(sp_bare_mesh *mesh);

/// Fills `coarse`, which has room for all of the mesh's indices, and returns how many it has.
size_t sp_bare_mesh_simplify(const sp_bare_mesh *mesh, size_t goal, double tolerance, unsigned options,
                             uint32_t *coarse, double *estimate);

/// The furthest that a point lies from the coarse triangles, at rest or bent; or `at_least` if that is more.
double sp_bare_mesh_stray(const sp_bare_mesh *mesh, const uint32_t *coarse, size_t count, double at_least);

/// These return an index for the geometry, which holds good once the added vertices are appended.
uint32_t sp_simplifier_add_vertex(sp_simplifier *s, sp_added_vertex vertex);
uint32_t sp_simplifier_vertex_facing(sp_simplifier *s, uint32_t corner, sp_vec3 normal);

void sp_simplifier_add_far_levels(sp_simplifier *s);
