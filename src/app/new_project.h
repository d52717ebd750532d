/// Making a project from a template.
#pragma once

#include "core/error.h"

/// Ends in NULL. The first is the usual one.
extern const char *const sp_template_names[];

/// `root` must be new or empty, and is left so on failure. `template` is a place among the names.
bool sp_project_make(const char *root, int template, uint64_t seed, sp_error *err);
