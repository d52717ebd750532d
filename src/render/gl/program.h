/// Compiled shaders.
#pragma once

#include "core/error.h"

typedef struct sp_gpu_program {
    unsigned name;
} sp_gpu_program;

typedef enum sp_gpu_stage {
    SP_GPU_VERTEX,
    SP_GPU_GEOMETRY,
    SP_GPU_FRAGMENT,
    SP_GPU_STAGE_COUNT,
} sp_gpu_stage;

/// A stage with no source is left out. On failure the program stays as it was, the error holds the compiler's own
/// words, and `at_fault` is set if one stage is to blame.
bool sp_gpu_program_replace(sp_gpu_program *program, const char *const sources[SP_GPU_STAGE_COUNT],
                            sp_gpu_stage *at_fault, sp_error *err);
void sp_gpu_program_deinit(sp_gpu_program *program);

void sp_gpu_program_use(const sp_gpu_program *program);

/// Sets a plain uniform. False if the program uses none of that name and size.
bool sp_gpu_program_set(const sp_gpu_program *program, const char *name, const float *numbers, size_t count);
