/// Reading what one of the system's tools prints.
#pragma once

#include "core/file.h"

/// Appends its lines, complaints included. `arguments` ends in NULL. Fails only if it cannot be run.
bool sp_output_lines(const char *const *arguments, sp_names *lines, sp_error *err);
