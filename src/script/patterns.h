/// Making string patterns pay for their work. Lua's matcher cannot be interrupted, and can backtrack for years, so
/// each search is first rehearsed here by one that takes the same turns and burns fuel as it goes.
#pragma once

#include "script/runtime.h"

/// Pushes a table of rehearsals. `find`, `match` and `gsub` take the arguments of the string functions of those names,
/// and leave bad ones for those to refuse. `gmatch(text, pattern, init, after_match)` rehearses one turn of the
/// iterator, and returns the next turn's `init`; false if nothing matches.
void sp_patterns_push_rehearsals(lua_State *lua);
