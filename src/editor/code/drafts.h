/// Copies of unsaved code among the user's own files, from which it comes back after a crash.
#pragma once

#include "editor/code/file.h"

typedef SP_ARRAY(sp_code_file *) sp_code_files;

/// Writes the file's draft; or removes it, if the file has no changes or they are `given_up`.
void sp_draft_keep(const char *root, const sp_code_file *file, bool given_up);

/// Opens each file of the project that has a draft, with that as its unsaved text.
void sp_drafts_restore(const char *root, sp_code_files *files);
