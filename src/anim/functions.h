/// The calls that scripts make on animation.
#pragma once

#include "ecs/function.h"

/// Ends in NULL.
extern const sp_function *const sp_animation_functions[];
