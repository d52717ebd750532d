/// The text with which a new script or shader starts.
#pragma once

#include "core/error.h"
#include "core/text.h"

/// `kind` is one that `sprawl add` takes. Appends the text, and returns the file's path in a project, which the
/// caller frees; or NULL if the kind or the name will not do.
char *sp_boilerplate(const char *kind, const char *name, sp_text *text, sp_error *err);
