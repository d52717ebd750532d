/// Makes described functions callable from Lua: the one place that checks arguments and converts results.
#pragma once

#include "script/runtime.h"

/// Binds every function of the registry.
void sp_bindings_open(lua_State *lua);

/// Pops a value and stores it under a name such as "Entity.Create", making the module's table if need be.
void sp_binding_publish(lua_State *lua, const char *name);
