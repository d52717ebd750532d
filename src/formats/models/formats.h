/// The formats of model that can be read, and how much reading one may cost.
#pragma once

#include "core/path.h"

enum {
    SP_MAX_IMPORT_SECONDS = 120,
    SP_MAX_IMPORT_MEBIBYTES = 4096,
};

#define SP_MODEL_FORMATS "glTF, GLB, FBX, OBJ, DAE, DFF, COL or IFP"

static inline bool sp_path_is_gltf(const char *path)
{
    return sp_path_has_extension(path, ".gltf") || sp_path_has_extension(path, ".glb");
}

static inline bool sp_path_is_renderware_model(const char *path)
{
    return sp_path_has_extension(path, ".dff") || sp_path_has_extension(path, ".col") ||
           sp_path_has_extension(path, ".ifp");
}

static inline bool sp_path_is_model(const char *path)
{
    return sp_path_is_gltf(path) || sp_path_has_extension(path, ".fbx") || sp_path_has_extension(path, ".obj") ||
           sp_path_has_extension(path, ".dae") || sp_path_is_renderware_model(path);
}
