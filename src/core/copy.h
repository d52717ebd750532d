/// Copying files of any size.
#pragma once

#include "core/error.h"

/// Makes the folders above `to`, which must not exist yet. A link is followed. An error starts with a path.
bool sp_file_copy(const char *from, const char *to, sp_error *err);

/// The same, and the copy can be run.
bool sp_file_copy_program(const char *from, const char *to, sp_error *err);
