/// Finding the scripts and models that name a file or a thing. They are never rewritten, so the user is told of them.
#pragma once

#include "edit/project_files.h"

/// Each appends the files that refer to a path, or to what lies below it.
void sp_list_referring_scripts(sp_edit *edit, const char *path, sp_names *files);
void sp_list_referring_models(sp_edit *edit, const char *path, sp_names *files);

/// Appends the Lua files that have a name in quotes.
void sp_list_scripts_quoting(sp_edit *edit, const char *name, sp_names *files);

/// Appends the side files and textures of one of the project's models. One that does not load has none.
void sp_list_model_needs(const char *root, const char *model, sp_names *files);
