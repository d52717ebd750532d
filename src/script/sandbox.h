/// The globals that a script starts with: Lua's own libraries, less whatever reaches outside the game, differs from
/// run to run, or could work for ever in one call; and the engine's functions.
#pragma once

#include "script/runtime.h"

void sp_sandbox_open(sp_scripts *scripts);
