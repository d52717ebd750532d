/// Geometry on the GPU, drawn many times in one call.
#pragma once

#include "model/geometry.h"
#include "render/gl/buffer.h"

/// One copy's vertex attributes; shaders/attributes.glsl explains each.
typedef struct sp_gpu_instance {
    float place[3][4];
    float color[4], emissive[4], added[4], finish[4], tiling[4];
    uint32_t bending[4];
} sp_gpu_instance;

typedef struct sp_gpu_mesh {
    unsigned layout, vertices, indices, influences;
    unsigned plain_layout;
    sp_gpu_buffer morphs;
} sp_gpu_mesh;

void sp_gpu_mesh_init(sp_gpu_mesh *mesh, const sp_geometry *geometry);
void sp_gpu_mesh_deinit(sp_gpu_mesh *mesh);

/// As a samplerBuffer, with two rows for each sp_morph_offset. They are uploaded the first time.
void sp_gpu_mesh_bind_morphs(sp_gpu_mesh *mesh, const sp_geometry *geometry, unsigned unit);

/// `instances` holds sp_gpu_instance records, of which it draws `count` from `first` on.
void sp_gpu_mesh_draw(const sp_gpu_mesh *mesh, sp_topology topology, const sp_detail_level *level,
                      const sp_gpu_buffer *instances, size_t first, size_t count);

/// Draws triangles once, with only position, normal, texture coordinates and tangent, at locations 0 to 3.
/// `bent` holds sp_vertex records to take the place of the mesh's own, or is NULL.
void sp_gpu_mesh_draw_plain(sp_gpu_mesh *mesh, const sp_gpu_buffer *bent, const sp_detail_level *level);

/// Draws one triangle with no attributes, which the vertex shader makes from gl_VertexID.
void sp_gpu_mesh_draw_bare_triangle(sp_gpu_mesh *empty);

/// The same for lines, each of which takes two vertices.
void sp_gpu_mesh_draw_bare_lines(sp_gpu_mesh *empty, size_t vertex_count);

/// The same for many triangles, whose vertices are numbered from `first`.
void sp_gpu_mesh_draw_bare_triangles(sp_gpu_mesh *empty, size_t first, size_t vertex_count);
