/// From an .lsim file to a scene's values.
#pragma once

#include "formats/lsim/lsim.h"
#include "reflect/value.h"

enum {
    SP_LSIM_LARGEST_FILE = 256 << 20,
};

/// An error starts with the path.
bool sp_lsim_load(const char *path, sp_arena *arena, sp_lsim *file, sp_error *err);

/// Textures and shaders are looked for in the project that holds it.
bool sp_lsim_open(const char *path, sp_arena *arena, sp_value *scene, sp_error *err);

/// The "skybox" section that is L-SIM's background.
sp_value sp_lsim_sky(sp_arena *arena);

/// The tag of a mesh with that name, which need not be UTF-8.
const char *sp_lsim_tag_of(const char *name, sp_arena *arena);
