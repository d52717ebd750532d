/// Checking, before a long run, that its results will have somewhere to go.
#pragma once

#include "core/error.h"

/// Fails if an output's folder is missing, or if it would overwrite another output or one of the inputs.
/// Either list may hold NULLs.
bool sp_outputs_check(const char *const *outputs, size_t output_count, const char *const *inputs, size_t input_count,
                      sp_error *err);
