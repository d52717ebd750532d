#include "script/memory.h"

#include "script/views.h"

enum {
    BYTES_PER_FUEL = 64,
};

typedef struct header {
    sp_script *account; ///< NULL for the engine's own.
    uint64_t serial;
} header;

void *sp_lua_allocate(void *user, void *block, size_t old_size, size_t size)
{
    sp_scripts *scripts = user;
    header *old = block ? (header *)block - 1 : NULL;
    size_t held = old ? old_size + sizeof *old : 0;
    sp_script *account = scripts->owner.script;
    size_t limit = (size_t)SP_SCRIPT_MEMORY_MIB << 20;
    if (account && size > held &&
        (size > limit || account->memory + size - (old && old->account == account ? held : 0) > limit)) {
        return NULL;
    }
    if (old && old->account) {
        old->account->memory -= held;
    }
    if (size == 0) {
        return sp_slabs_resize(&scripts->blocks, old, held, 0);
    }
    header *fresh = sp_slabs_resize(&scripts->blocks, old, held, size + sizeof *fresh);
    fresh->account = account;
    if (account) {
        account->memory += size + sizeof *fresh;
    }
    if (!old) {
        fresh->serial = scripts->next_serial++;
        // For a new block, old_size is the kind of object. Joining long strings is work that no loop count shows.
        scripts->fuel -= old_size == LUA_TSTRING ? (int64_t)(size / BYTES_PER_FUEL) : 0;
    }
    return fresh + 1;
}

static uint64_t serial_of_block(const void *block)
{
    return ((const header *)block - 1)->serial;
}

uint64_t sp_lua_birth_order(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TTHREAD:
        return serial_of_block(lua_getextraspace(lua_tothread(lua, index)));
    case LUA_TUSERDATA:
        return sp_view_serial(lua, index);
    case LUA_TFUNCTION:
        if (lua_iscfunction(lua, index)) {
            if (!lua_getupvalue(lua, index, 1)) {
                // A bare C function has no block. Code comes after all else, and keeps its order from run to run.
                return (uint64_t)(uintptr_t)lua_topointer(lua, index) | UINT64_C(1) << 63;
            }
            lua_pop(lua, 1);
        }
        return serial_of_block(lua_topointer(lua, index));
    default:
        return serial_of_block(lua_topointer(lua, index));
    }
}
