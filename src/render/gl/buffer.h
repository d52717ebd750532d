/// Data for shaders that is written afresh each time it is used.
#pragma once

#include <stddef.h>

typedef struct sp_gpu_buffer {
    unsigned name;
    unsigned table; ///< The texture that reads it, once it has been bound as a table.
    size_t capacity;
} sp_gpu_buffer;

typedef enum sp_gpu_table_format {
    SP_GPU_TABLE_UINT,
    SP_GPU_TABLE_VEC3,
    SP_GPU_TABLE_VEC4,
} sp_gpu_table_format;

/// Replaces the contents. Draws already made keep the old ones.
void sp_gpu_buffer_fill(sp_gpu_buffer *buffer, const void *bytes, size_t size);

/// The same for contents that have grown: their first `kept` bytes are there already.
void sp_gpu_buffer_extend(sp_gpu_buffer *buffer, const void *bytes, size_t kept, size_t size);

void sp_gpu_buffer_bind_uniforms(const sp_gpu_buffer *buffer, unsigned binding);

/// As a samplerBuffer.
void sp_gpu_buffer_bind_table(sp_gpu_buffer *buffer, sp_gpu_table_format format, unsigned unit);

void sp_gpu_buffer_deinit(sp_gpu_buffer *buffer);
