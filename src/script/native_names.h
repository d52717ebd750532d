/// Checking Script components without running a project's C, which is not contained.
#pragma once

#include "core/problems.h"
#include "ecs/world.h"

/// Warns of each ScriptName that no C source or header under `root`/scripts has in quotes. `scene` is for messages.
void sp_native_check_names(sp_world *world, const char *scene, const char *root, sp_problems *problems);

/// Whether any of them has this name in quotes.
bool sp_native_quotes(const char *root, const char *name);
