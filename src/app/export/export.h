/// Making a stand-alone game. It is put together in a draft folder, and moved into place only once it is whole.
#pragma once

#include "core/file.h"
#include "project/project.h"

/// Fails unless the project is whole, and the folder is missing, empty or an earlier export.
bool sp_export_check_target(const sp_project *project, const char *folder, sp_error *err);

/// Returns the path of the game's program, which the caller frees; or NULL.
char *sp_export(const sp_project *project, const char *folder, sp_error *err);

// Its steps.

/// Copies what a game needs of a project, with its C scripts built, and without the folder `target`.
bool sp_export_project(const char *root, const char *target, const char *copy, sp_error *err);

/// Writes the cache's entries for every model of the project and of the starter kit into `cooked`.
bool sp_export_cook(const char *root, const char *cooked, sp_error *err);

/// Replaces the files of any earlier export in `target` with those of `draft`, and leaves all others.
bool sp_export_deliver(const char *draft, const char *target, const char *name, sp_error *err);
