/// From an .lsim file to a scene's values.
#pragma once

#include "formats/lsim/lsim.h"
#include "reflect/value.h"

/// An error starts with the path.
bool sp_lsim_load(const char *path, sp_arena *arena, sp_lsim *file, sp_error *err);

/// `root` is its project's folder.
bool sp_lsim_open(const char *path, const char *root, sp_arena *arena, sp_value *scene, sp_error *err);

/// The "skybox" section that is L-SIM's background.
sp_value sp_lsim_sky(sp_arena *arena);

/// The tag of a mesh with that name, which need not be UTF-8.
const char *sp_lsim_tag_of(const char *name, sp_arena *arena);
