/// `pairs` and `next` in an order that is the same in every run. Lua's own depends on addresses.
/// Numbers come first, rising; then text, by its bytes; false and true; then all else, by when it was made.
#pragma once

#include "script/runtime.h"

int sp_lua_ordered_pairs(lua_State *lua);

/// Each call looks at every key, so it suits a test for emptiness better than a loop.
int sp_lua_ordered_next(lua_State *lua);
