#include "render/gl/buffer.h"

#include <epoxy/gl.h>

void sp_gpu_buffer_fill(sp_gpu_buffer *buffer, const void *bytes, size_t size)
{
    if (!buffer->name) {
        glCreateBuffers(1, &buffer->name);
    }
    glNamedBufferData(buffer->name, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
}

void sp_gpu_buffer_bind_uniforms(const sp_gpu_buffer *buffer, unsigned binding)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer->name);
}

void sp_gpu_buffer_bind_table(sp_gpu_buffer *buffer, sp_gpu_table_format format, unsigned unit)
{
    if (!buffer->table) {
        glCreateTextures(GL_TEXTURE_BUFFER, 1, &buffer->table);
    }
    glTextureBuffer(buffer->table, format == SP_GPU_TABLE_UINT ? GL_R32UI : GL_RGBA32F, buffer->name);
    glBindTextureUnit(unit, buffer->table);
}

void sp_gpu_buffer_deinit(sp_gpu_buffer *buffer)
{
    glDeleteTextures(1, &buffer->table);
    glDeleteBuffers(1, &buffer->name);
    *buffer = (sp_gpu_buffer){0};
}
