/// A scene's sections by name and value, for scripts.
#pragma once

#include "ecs/function.h"

/// Ends in NULL.
extern const sp_function *const sp_section_functions[];
