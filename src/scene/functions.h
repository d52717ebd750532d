/// What scripts can do with entities, and ask of time.
#pragma once

#include "ecs/function.h"

/// Ends in NULL.
extern const sp_function *const sp_scene_functions[];
