#include "render/gl/buffer.h"

#include <epoxy/gl.h>

void sp_gpu_buffer_fill(sp_gpu_buffer *buffer, const void *bytes, size_t size)
{
    if (!buffer->name) {
        glCreateBuffers(1, &buffer->name);
    }
    glNamedBufferData(buffer->name, (GLsizeiptr)size, bytes, GL_STREAM_DRAW);
    buffer->capacity = size;
}

void sp_gpu_buffer_extend(sp_gpu_buffer *buffer, const void *bytes, size_t kept, size_t size)
{
    if (kept == 0 || size > buffer->capacity) {
        sp_gpu_buffer_fill(buffer, NULL, size > buffer->capacity ? 2 * size : buffer->capacity);
        kept = 0;
    }
    glNamedBufferSubData(buffer->name, (GLintptr)kept, (GLsizeiptr)(size - kept), (const char *)bytes + kept);
}

void sp_gpu_buffer_bind_uniforms(const sp_gpu_buffer *buffer, unsigned binding)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer->name);
}

void sp_gpu_buffer_bind_table(sp_gpu_buffer *buffer, sp_gpu_table_format format, unsigned unit)
{
    static const GLenum formats[] = {GL_R32UI, GL_RGB32F, GL_RGBA32F};
    if (!buffer->table) {
        glCreateTextures(GL_TEXTURE_BUFFER, 1, &buffer->table);
    }
    glTextureBuffer(buffer->table, formats[format], buffer->name);
    glBindTextureUnit(unit, buffer->table);
}

void sp_gpu_buffer_deinit(sp_gpu_buffer *buffer)
{
    glDeleteTextures(1, &buffer->table);
    glDeleteBuffers(1, &buffer->name);
    *buffer = (sp_gpu_buffer){0};
}
