/// Storming's NAME.storm, which stands in for a project.json.
#pragma once

#include "core/error.h"

/// The path of the folder's first one, which the caller frees; NULL if it has none.
char *sp_storming_project_find(const char *folder);

/// Between a .storm and a project.json, by their extensions.
bool sp_storming_project_convert(const char *from, const char *to, sp_error *err);
