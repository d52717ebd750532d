/// The calls of <sprawl/collision_2d.h>, for scripts.
#pragma once

#include "ecs/function.h"

extern const sp_function *const sp_physics_2d_functions[];
