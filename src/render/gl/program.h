/// Compiled shaders.
#pragma once

#include "core/error.h"

typedef struct sp_gpu_program {
    unsigned name;
} sp_gpu_program;

/// The error holds the compiler's own words.
bool sp_gpu_program_init(sp_gpu_program *program, const char *vertex_source, const char *fragment_source,
                         sp_error *err);
void sp_gpu_program_deinit(sp_gpu_program *program);

void sp_gpu_program_use(const sp_gpu_program *program);
