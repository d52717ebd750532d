/// Writing many files, or very large ones, into a folder that is not yet in use. They wait for the disk together.
#pragma once

#include "core/error.h"

/// Each makes the folders that it needs, and a new file. A link is followed. An error starts with a path.
bool sp_bulk_write(const char *path, const void *bytes, size_t size, sp_error *err);
bool sp_bulk_copy(const char *from, const char *to, sp_error *err);

/// The copy can be run.
bool sp_bulk_copy_program(const char *from, const char *to, sp_error *err);

/// Returns once all that has been written to the folder's disk is on it.
bool sp_bulk_sync(const char *folder, sp_error *err);
