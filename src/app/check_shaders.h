/// The part of `sprawl check` that looks at pipelines and shaders.
#pragma once

#include "app/game.h"

/// Warns of each pipeline that the world names and nothing defines. `scene` is for messages.
void sp_check_pipelines(sp_game *game, const sp_world *world, const char *scene, sp_problems *problems);

/// Compiles the project's shaders, if it has any.
void sp_check_shaders(sp_game *game, sp_problems *problems);
