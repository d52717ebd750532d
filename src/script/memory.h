/// Lua's allocator. Each block is charged to the script that was running, so one that hoards memory starves no other.
#pragma once

#include "script/runtime.h"

enum {
    SP_SCRIPT_MEMORY_MIB = 256,
};

/// A lua_Alloc whose user data is the sp_scripts.
void *sp_lua_allocate(void *user, void *block, size_t old_size, size_t size);

/// A number that orders tables, functions, coroutines and views by when they were made.
uint64_t sp_lua_birth_order(lua_State *lua, int index);
