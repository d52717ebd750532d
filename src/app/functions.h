/// What scripts can ask of the game around the world: its input, its config and its picture.
#pragma once

#include "ecs/function.h"

/// Ends in NULL.
extern const sp_function *const sp_game_functions[];
