#include "render/gl/mesh.h"

#include "core/memory.h"

#include <epoxy/gl.h>

enum {
    VERTEX_BINDING,
    INSTANCE_BINDING,
};

typedef struct attribute {
    GLuint binding;
    GLint float_count;
    GLuint offset;
} attribute;

#define ATTRIBUTE(binding, type, member)                                                                               \
    {                                                                                                                  \
        binding, SP_COUNT(((type *)0)->member), offsetof(type, member)                                                 \
    }

/// By location.
static const attribute attributes[] = {
    ATTRIBUTE(VERTEX_BINDING, sp_vertex, position),
    ATTRIBUTE(VERTEX_BINDING, sp_vertex, normal),
    ATTRIBUTE(VERTEX_BINDING, sp_vertex, tangent),
    ATTRIBUTE(VERTEX_BINDING, sp_vertex, uv),
    ATTRIBUTE(VERTEX_BINDING, sp_vertex, span),
    ATTRIBUTE(INSTANCE_BINDING, sp_gpu_instance, position),
    ATTRIBUTE(INSTANCE_BINDING, sp_gpu_instance, rotation),
    ATTRIBUTE(INSTANCE_BINDING, sp_gpu_instance, scale),
    ATTRIBUTE(INSTANCE_BINDING, sp_gpu_instance, color),
    ATTRIBUTE(INSTANCE_BINDING, sp_gpu_instance, emissive),
    ATTRIBUTE(INSTANCE_BINDING, sp_gpu_instance, finish),
    ATTRIBUTE(INSTANCE_BINDING, sp_gpu_instance, tiling),
};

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
    for (GLuint location = 0; location < SP_COUNT(attributes); location++) {
        const attribute *row = &attributes[location];
        glEnableVertexArrayAttrib(mesh->layout, location);
        glVertexArrayAttribFormat(mesh->layout, location, row->float_count, GL_FLOAT, GL_FALSE, row->offset);
        glVertexArrayAttribBinding(mesh->layout, location, row->binding);
    }
}

void sp_gpu_mesh_deinit(sp_gpu_mesh *mesh)
{
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(1, &mesh->vertices);
    glDeleteBuffers(1, &mesh->indices);
    *mesh = (sp_gpu_mesh){0};
}

void sp_gpu_mesh_draw(const sp_gpu_mesh *mesh, const sp_detail_level *level, const sp_gpu_buffer *instances,
                      size_t first, size_t count)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const void *offset = (const void *)(level->first_index * sizeof(uint32_t));
    glVertexArrayVertexBuffer(mesh->layout, INSTANCE_BINDING, instances->name, 0, sizeof(sp_gpu_instance));
    glBindVertexArray(mesh->layout);
    glDrawElementsInstancedBaseInstance(GL_TRIANGLES, (GLsizei)level->index_count, GL_UNSIGNED_INT, offset,
                                        (GLsizei)count, (GLuint)first);
}

static void draw_bare(sp_gpu_mesh *empty, GLenum primitive, size_t vertex_count)
{
    if (!empty->layout) {
        glCreateVertexArrays(1, &empty->layout);
    }
    glBindVertexArray(empty->layout);
    glDrawArrays(primitive, 0, (GLsizei)vertex_count);
}

void sp_gpu_mesh_draw_bare_triangle(sp_gpu_mesh *empty)
{
    draw_bare(empty, GL_TRIANGLES, 3);
}

void sp_gpu_mesh_draw_bare_lines(sp_gpu_mesh *empty, size_t vertex_count)
{
    draw_bare(empty, GL_LINES, vertex_count);
}
