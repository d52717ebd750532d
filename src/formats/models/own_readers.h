/// The formats that are read without Assimp.
#pragma once

#include "formats/models/cooked.h"
#include "formats/models/formats.h"
#include "formats/models/gltf/gltf.h"
#include "formats/renderware/models/import.h"

/// By the extension; NULL for any other.
static inline sp_model_reader_fn *sp_own_reader_for(const char *path)
{
    if (sp_path_is_gltf(path)) {
        return sp_gltf_read;
    }
    if (sp_path_has_extension(path, ".dff")) {
        return sp_dff_import;
    }
    if (sp_path_has_extension(path, ".col")) {
        return sp_col_import;
    }
    return sp_path_has_extension(path, ".ifp") ? sp_ifp_import : NULL;
}
