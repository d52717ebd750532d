/// Writing a scene as an .lsim file (docs/lsim.md).
#pragma once

#include "core/problems.h"
#include "ecs/world.h"
#include "project/config.h"

/// The world must have its project's assets and config. Textures go into resources/ of the project that `path` is in.
/// Each kind of thing that the format has no place for is added to `losses`.
bool sp_lsim_save(sp_world *world, const sp_config *config, const char *path, sp_problems *losses, sp_error *err);
