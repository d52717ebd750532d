/// L-SIM's project folders. The caller frees each path.
#pragma once

#include "core/path.h"
#include "formats/lsim/lsim.h"

#define SP_LSIM_RESOURCES "resources"

static inline bool sp_path_is_lsim(const char *path)
{
    return sp_path_has_extension(path, SP_LSIM_EXTENSION);
}

/// The name of the scene that such a folder opens with: the last in its root, as in L-SIM. NULL for a folder that has
/// none, or none of config/, resources/ and shaders/.
char *sp_lsim_main_scene(const char *folder);

bool sp_folder_is_lsim_project(const char *folder);

/// The project that a scene's file belongs to, which need not exist yet: its own folder if that has resources/, or else
/// the nearest that has a project.json or a config/config.json, or else its own folder after all.
char *sp_lsim_project_of(const char *path);

/// The path inside the project of the texture that a scene calls `name`, spelt as on the disk; "" for no name.
const char *sp_lsim_texture_path(const char *root, const char *name, sp_arena *arena);

/// Whether the project has default shaders of its own, which then draw its scenes.
bool sp_lsim_has_own_shaders(const char *root);
