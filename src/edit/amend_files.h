/// Amending a project's JSON files on the disk. The rest of each stays as its author wrote it.
#pragma once

#include "edit/amend.h"

bool sp_path_is_json(const char *path);

/// It is all or nothing. Players' saves are left alone, since they have checksums.
bool sp_project_amend_files(const char *root, const sp_amendment *amendment, sp_error *err);

/// Whether that would change one of them.
bool sp_project_would_amend(const char *root, const char *path, const sp_amendment *amendment);
