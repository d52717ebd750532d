/// Turning a 2D rig round: sp_component_flip_x, for scripts.
#pragma once

#include "ecs/function.h"

extern const sp_function *const sp_flip_functions[];
