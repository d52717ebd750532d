/// The coroutines that the engine runs, and that can therefore wait.
#pragma once

#include "script/run.h"

/// Pops a function and its arguments from the main stack, and runs it until it first waits.
/// `returned`, unless NULL, is set when it returns.
sp_run_result sp_task_start(sp_scripts *scripts, int argument_count, sp_owner owner, bool *returned);

/// Continues those whose wait is over, oldest first.
void sp_tasks_wake(sp_scripts *scripts);

/// For Lua: the game's seconds, without the jumps that loading makes.
int sp_lua_steady_seconds(lua_State *lua);

void sp_tasks_deinit(sp_scripts *scripts);
