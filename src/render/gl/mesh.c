#include "render/gl/mesh.h"

#include "core/memory.h"

#include <epoxy/gl.h>

enum {
    VERTEX_BINDING,
    INFLUENCE_BINDING,
    INSTANCE_BINDING,
};

enum {
    COLOR_LOCATION = 4,
};

typedef struct attribute {
    GLuint binding;
    GLuint offset;
    GLint count;
    GLenum type;
} attribute;

/// By location. They are the 16 that every driver has, so neighbours are read as one where they can be.
static const attribute attributes[] = {
    {VERTEX_BINDING, offsetof(sp_vertex, position), 3, GL_FLOAT},
    {VERTEX_BINDING, offsetof(sp_vertex, normal), 3, GL_FLOAT},
    {VERTEX_BINDING, offsetof(sp_vertex, tangent), 4, GL_FLOAT},
    {VERTEX_BINDING, offsetof(sp_vertex, uv), 4, GL_FLOAT},
    {VERTEX_BINDING, offsetof(sp_vertex, color), 4, GL_UNSIGNED_SHORT},
    {INFLUENCE_BINDING, offsetof(sp_influences, bones), 4, GL_UNSIGNED_INT},
    {INFLUENCE_BINDING, offsetof(sp_influences, weights), 4, GL_UNSIGNED_INT},
    {INSTANCE_BINDING, offsetof(sp_gpu_instance, place[0]), 4, GL_FLOAT},
    {INSTANCE_BINDING, offsetof(sp_gpu_instance, place[1]), 4, GL_FLOAT},
    {INSTANCE_BINDING, offsetof(sp_gpu_instance, place[2]), 4, GL_FLOAT},
    {INSTANCE_BINDING, offsetof(sp_gpu_instance, color), 4, GL_FLOAT},
    {INSTANCE_BINDING, offsetof(sp_gpu_instance, emissive), 4, GL_FLOAT},
    {INSTANCE_BINDING, offsetof(sp_gpu_instance, added), 4, GL_FLOAT},
    {INSTANCE_BINDING, offsetof(sp_gpu_instance, finish), 4, GL_FLOAT},
    {INSTANCE_BINDING, offsetof(sp_gpu_instance, tiling), 4, GL_FLOAT},
    {INSTANCE_BINDING, offsetof(sp_gpu_instance, bending), 4, GL_UNSIGNED_INT},
};

_Static_assert(offsetof(sp_vertex, span) == offsetof(sp_vertex, uv) + 2 * sizeof(float), "uv and span are read as one");

static void enable_attribute(GLuint layout, GLuint location)
{
    const attribute *row = &attributes[location];
    glEnableVertexArrayAttrib(layout, location);
    if (row->type == GL_UNSIGNED_INT) {
        glVertexArrayAttribIFormat(layout, location, row->count, row->type, row->offset);
    } else {
        glVertexArrayAttribFormat(layout, location, row->count, row->type, row->type != GL_FLOAT, row->offset);
    }
    glVertexArrayAttribBinding(layout, location, row->binding);
}

static GLuint new_storage(const void *items, size_t count, size_t item_size)
{
    GLuint name = 0;
    glCreateBuffers(1, &name);
    glNamedBufferStorage(name, (GLsizeiptr)(count * item_size), items, 0);
    return name;
}

void sp_gpu_mesh_init(sp_gpu_mesh *mesh, const sp_geometry *geometry)
{
    mesh->vertices = new_storage(geometry->vertices.items, geometry->vertices.count, sizeof(sp_vertex));
    mesh->indices = new_storage(geometry->indices.items, geometry->indices.count, sizeof(uint32_t));
    glCreateVertexArrays(1, &mesh->layout);
    glVertexArrayElementBuffer(mesh->layout, mesh->indices);
    glVertexArrayVertexBuffer(mesh->layout, VERTEX_BINDING, mesh->vertices, 0, sizeof(sp_vertex));
    glVertexArrayBindingDivisor(mesh->layout, INSTANCE_BINDING, 1);
    if (geometry->influences.count > 0) {
        mesh->influences = new_storage(geometry->influences.items, geometry->influences.count, sizeof(sp_influences));
        glVertexArrayVertexBuffer(mesh->layout, INFLUENCE_BINDING, mesh->influences, 0, sizeof(sp_influences));
    }
    for (GLuint location = 0; location < SP_COUNT(attributes); location++) {
        if (attributes[location].binding != INFLUENCE_BINDING || mesh->influences) {
            enable_attribute(mesh->layout, location);
        }
    }
}

void sp_gpu_mesh_bind_morphs(sp_gpu_mesh *mesh, const sp_geometry *geometry, unsigned unit)
{
    if (!mesh->morphs.name) {
        mesh->morphs.name =
            new_storage(geometry->morph_offsets.items, geometry->morph_offsets.count, sizeof(sp_morph_offset));
    }
    sp_gpu_buffer_bind_table(&mesh->morphs, SP_GPU_TABLE_VEC3, unit);
}

void sp_gpu_mesh_deinit(sp_gpu_mesh *mesh)
{
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteVertexArrays(1, &mesh->plain_layout);
    glDeleteBuffers(1, &mesh->vertices);
    glDeleteBuffers(1, &mesh->indices);
    glDeleteBuffers(1, &mesh->influences);
    sp_gpu_buffer_deinit(&mesh->morphs);
    *mesh = (sp_gpu_mesh){0};
}

static const void *offset_of(const sp_detail_level *level)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    return (const void *)(level->first_index * sizeof(uint32_t));
}

void sp_gpu_mesh_draw(const sp_gpu_mesh *mesh, sp_topology topology, const sp_detail_level *level,
                      const sp_gpu_buffer *instances, size_t first, size_t count)
{
    static const GLenum primitives[] = {[SP_TRIANGLES] = GL_TRIANGLES, [SP_LINES] = GL_LINES, [SP_POINTS] = GL_POINTS};
    glVertexArrayVertexBuffer(mesh->layout, INSTANCE_BINDING, instances->name, 0, sizeof(sp_gpu_instance));
    glBindVertexArray(mesh->layout);
    glDrawElementsInstancedBaseInstance(primitives[topology], (GLsizei)level->index_count, GL_UNSIGNED_INT,
                                        offset_of(level), (GLsizei)count, (GLuint)first);
}

static GLuint new_plain_layout(GLuint indices)
{
    static const GLuint offsets[] = {offsetof(sp_vertex, position), offsetof(sp_vertex, normal),
                                     offsetof(sp_vertex, uv), offsetof(sp_vertex, tangent)};
    GLuint layout = 0;
    glCreateVertexArrays(1, &layout);
    glVertexArrayElementBuffer(layout, indices);
    for (GLuint location = 0; location < SP_COUNT(offsets); location++) {
        GLint count = offsets[location] == offsetof(sp_vertex, uv) ? 2 : 3;
        glEnableVertexArrayAttrib(layout, location);
        glVertexArrayAttribFormat(layout, location, count, GL_FLOAT, GL_FALSE, offsets[location]);
        glVertexArrayAttribBinding(layout, location, VERTEX_BINDING);
    }
    enable_attribute(layout, COLOR_LOCATION);
    return layout;
}

void sp_gpu_mesh_draw_plain(sp_gpu_mesh *mesh, const sp_gpu_buffer *bent, const sp_detail_level *level)
{
    if (!mesh->plain_layout) {
        mesh->plain_layout = new_plain_layout(mesh->indices);
    }
    glVertexArrayVertexBuffer(mesh->plain_layout, VERTEX_BINDING, bent ? bent->name : mesh->vertices, 0,
                              sizeof(sp_vertex));
    glBindVertexArray(mesh->plain_layout);
    glDrawElements(GL_TRIANGLES, (GLsizei)level->index_count, GL_UNSIGNED_INT, offset_of(level));
}

static void draw_bare(sp_gpu_mesh *empty, GLenum primitive, size_t first, size_t vertex_count)
{
    if (!empty->layout) {
        glCreateVertexArrays(1, &empty->layout);
    }
    glBindVertexArray(empty->layout);
    glDrawArrays(primitive, (GLint)first, (GLsizei)vertex_count);
}

void sp_gpu_mesh_draw_bare_triangle(sp_gpu_mesh *empty)
{
    draw_bare(empty, GL_TRIANGLES, 0, 3);
}

void sp_gpu_mesh_draw_bare_lines(sp_gpu_mesh *empty, size_t vertex_count)
{
    draw_bare(empty, GL_LINES, 0, vertex_count);
}

void sp_gpu_mesh_draw_bare_triangles(sp_gpu_mesh *empty, size_t first, size_t vertex_count)
{
    draw_bare(empty, GL_TRIANGLES, first, vertex_count);
}
