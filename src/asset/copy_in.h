/// Copying an asset into a project, with the files that it needs.
#pragma once

#include "core/error.h"
#include "core/problems.h"
#include "reflect/value.h"

typedef struct sp_copy_request {
    const char *file;
    const char *root;
    const char *folder; ///< Inside the project; NULL for the usual one for its kind.
    bool replaces;      ///< Otherwise a file that is there with other contents is an error, and nothing is copied.
    sp_value *settings; ///< A table of the import settings to change, which may be empty.
} sp_copy_request;

/// Inside a project, by the file's extension.
const char *sp_usual_folder_for(const char *path);

/// The files keep their places relative to each other. A file that is in the project already stays where it is.
/// Gives the asset's path as a scene would hold it, which the caller frees; NULL on failure.
char *sp_copy_asset_in(const sp_copy_request *request, sp_problems *warnings, sp_error *err);
