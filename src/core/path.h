/// Paths as text; nothing here touches the disk. Returned strings are the caller's to free unless const.
#pragma once

#include <stdbool.h>

char *sp_path_join(const char *folder, const char *name);

/// The folder that holds `path`; "." for a bare name.
char *sp_path_parent(const char *path);

/// The last part of `path`.
const char *sp_path_name(const char *path);

/// Compares in any letter case; `extension` includes its dot.
bool sp_path_has_extension(const char *path, const char *extension);

/// Rewrites a path inside a project in its one stored form: forward slashes, and no ".", ".." or empty parts.
/// Returns NULL if the path is absolute or climbs out of the project.
char *sp_path_in_project(const char *path);

/// The way to `path` from the folder that holds `file`. Both are in the stored form, inside one project.
char *sp_path_from(const char *file, const char *path);
