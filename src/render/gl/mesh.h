/// Geometry on the GPU, drawn many times in one call.
#pragma once

#include "model/geometry.h"
#include "render/gl/buffer.h"

/// One copy's vertex attributes; shaders/place.glsl and shaders/surface.vert read them.
typedef struct sp_gpu_instance {
    float position[3]; ///< From the eye.
    float rotation[4];
    float scale[3];    ///< Never 0.
    float color[4];    ///< Linear.
    float emissive[3]; ///< Linear.
    float finish[3];   ///< Roughness, specular, and 1 if it is two-sided.
    float tiling[4];   ///< Repeats of the images across and up a face: so many a metre, plus so many.
} sp_gpu_instance;

typedef struct sp_gpu_mesh {
    unsigned layout, vertices, indices;
} sp_gpu_mesh;

void sp_gpu_mesh_init(sp_gpu_mesh *mesh, const sp_geometry *geometry);
void sp_gpu_mesh_deinit(sp_gpu_mesh *mesh);

/// `instances` holds sp_gpu_instance records, of which it draws `count` from `first` on.
void sp_gpu_mesh_draw(const sp_gpu_mesh *mesh, const sp_detail_level *level, const sp_gpu_buffer *instances,
                      size_t first, size_t count);

/// Draws one triangle with no attributes, which the vertex shader makes from gl_VertexID.
void sp_gpu_mesh_draw_bare_triangle(sp_gpu_mesh *empty);

/// The same for lines, each of which takes two vertices.
void sp_gpu_mesh_draw_bare_lines(sp_gpu_mesh *empty, size_t vertex_count);
