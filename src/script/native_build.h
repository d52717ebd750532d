/// A project's C scripts: scripts/**.c, built into one shared library under .sprawl/ with the system's compiler.
#pragma once

#include "core/error.h"

/// Builds the library unless one from the same sources is there. The caller frees `*library`, which is NULL if the
/// project has no C scripts. The compiler's own messages go to standard error.
bool sp_native_build(const char *root, char **library, sp_error *err);
