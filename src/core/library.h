/// Shared libraries loaded at run time.
#pragma once

#include "core/error.h"

typedef struct sp_library sp_library;
typedef void sp_any_fn(void);

sp_library *sp_library_open(const char *path, sp_error *err);
void sp_library_close(sp_library *library);

/// NULL if the library has no such function. The caller casts it to its real type.
sp_any_fn *sp_library_function(sp_library *library, const char *name);

/// If a library of that name is loaded, it stays so until the program ends.
void sp_library_keep(const char *name);
