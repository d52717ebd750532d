/// Pausing, and slowing time, for scripts.
#pragma once

#include "ecs/function.h"

extern const sp_function *const sp_time_functions[];
