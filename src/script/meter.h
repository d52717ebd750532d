/// Compiling Lua so that it burns fuel: every turn of a loop and every call of a function counts one.
///
/// The count is written into the source, on the same lines. Lua's own count hook would slow every instruction
/// severalfold, and is switched off inside error handlers, where a loop could then run for ever.
#pragma once

#include "script/runtime.h"

/// The fuel for one callback, or for a coroutine between two waits.
#define SP_SCRIPT_FUEL 50000000

/// Pushes the text as a function, or else pushes a message and returns false. Bytecode is refused.
/// `name` is as lua_load takes it. The function's globals are the value at `environment`, if that is not 0.
bool sp_meter_compile(lua_State *lua, const char *text, size_t length, const char *name, int environment);

/// Pushes and returns why the script was cut off: it ran out of fuel, or holds too much in the world.
const char *sp_meter_push_reason(lua_State *lua, const sp_script *script);

/// Raises the error that cuts a script off.
int sp_meter_cut_off(lua_State *lua);

/// Burns fuel for work done in C, and raises an error if none is left.
static inline void sp_meter_burn(lua_State *lua, size_t amount)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    scripts->fuel -= (int64_t)(amount < SP_SCRIPT_FUEL ? amount : SP_SCRIPT_FUEL + 1);
    if (scripts->fuel < 0) {
        sp_meter_cut_off(lua);
    }
}
