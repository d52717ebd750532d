/// A project's C scripts: scripts/**.c, built into one shared library under .sprawl/ with the system's compiler.
#pragma once

#include "core/error.h"
#include "core/text.h"

/// What an exported project has in place of the sources.
#define SP_EXPORTED_SCRIPTS "scripts/exported.so"

/// Builds the library unless one from the same sources is there. The caller frees `*library`, which is NULL if the
/// project has no C scripts. The compiler's own messages go to standard error.
bool sp_native_build(const char *root, char **library, sp_error *err);

/// With `messages`, it builds even if the library is there, and appends what the compiler says. Any thread may call it.
bool sp_native_build_into(const char *root, char **library, sp_text *messages, sp_error *err);
