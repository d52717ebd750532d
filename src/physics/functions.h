/// Physics.* and Joint.*, for scripts.
#pragma once

#include "ecs/function.h"

/// Ends in NULL.
extern const sp_function *const sp_physics_functions[];
