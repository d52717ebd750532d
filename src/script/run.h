/// Running users' code so that whatever it does stops only its own script.
#pragma once

#include "script/runtime.h"

typedef enum sp_run_result {
    SP_RUN_RETURNED,
    SP_RUN_WAITING,
    SP_RUN_FAILED, ///< The error has been reported, and the script stopped.
} sp_run_result;

sp_script *sp_script_create(sp_scripts *scripts, const char *name);

/// Stops a script and reports why, unless it has stopped already.
void sp_script_fail(sp_scripts *scripts, sp_script *script, const char *format, ...) SP_PRINTF(3, 4);

/// Warns of something at the line that called the engine.
void sp_script_warn(lua_State *lua, const char *message);

/// For Lua: takes an error, and the coroutine if it ended one. Returns it with the user's line in place of one of the
/// engine's own Lua.
int sp_lua_place_error(lua_State *lua);

/// Sets the script that the owner's code now answers to, and the world that it is in now.
/// Returns the script, which is NULL once the owner has stopped or gone.
sp_script *sp_owner_renew(const sp_scripts *scripts, sp_owner *owner);

/// Whether it will never run again. A component's script that has stopped may yet be mended, so that is not enough.
bool sp_owner_is_gone(const sp_scripts *scripts, const sp_owner *owner);

/// Moves the top values of the main stack to a new thread, which takes their place there.
lua_State *sp_run_new_thread(sp_scripts *scripts, int value_count);

/// Starts or continues a thread, with fresh fuel. Whoever was running before pays for what it burns.
sp_run_result sp_run_resume(sp_scripts *scripts, lua_State *thread, int argument_count, sp_owner owner);

/// Pops a function and its arguments from the main stack and calls it; it cannot wait.
/// On success, pushes its first result.
bool sp_run_call(sp_scripts *scripts, int argument_count, sp_owner owner);

/// Keeps the function, or the name of a global one, under a key of the table at `index`. LUA_NOREF if there is none.
/// Raises an error for anything else.
int sp_callback_take(lua_State *lua, int index, const char *key);

/// Swaps a name for the function that it names now, so that another file's function of that name cannot replace it.
/// Reports against the script if there is no such function. Returns whether there is a callback to call.
bool sp_callback_resolve(sp_scripts *scripts, sp_script *script, int callback);
