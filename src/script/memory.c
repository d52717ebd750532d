#include "script/memory.h"

#include "script/views.h"

enum {
    BYTES_PER_FUEL = 64,
    SMALLEST_SHARED = 4096, // A smaller block passes whole to whoever resizes it.
};

/// The account pays for the block, less its shares.
typedef struct header {
    sp_script *account; ///< NULL for the engine's own.
    uint64_t serial;
} header;

/// What a block was when another script grew it, which the earlier one goes on paying for. `scripts->shares` leads
/// from a block's address to its latest.
typedef struct share {
    sp_script *account;
    size_t bytes;
    struct share *earlier;
} share;

static void charge(sp_script *account, size_t bytes)
{
    if (account) {
        account->memory += bytes;
    }
}

static void refund(sp_script *account, size_t bytes)
{
    if (account) {
        account->memory -= bytes;
    }
}

static share *take_shares(sp_scripts *scripts, const header *block)
{
    const uint64_t *found = sp_map_find(&scripts->shares, (uintptr_t)block);
    share *latest = found ? (share *)(uintptr_t)*found : NULL; // NOLINT(performance-no-int-to-ptr)
    if (latest) {
        sp_map_remove(&scripts->shares, (uintptr_t)block);
    }
    return latest;
}

/// The running script pays only for what it adds.
static header *grow_large(sp_scripts *scripts, header *old, size_t held, size_t size)
{
    sp_script *account = scripts->owner.script;
    share *latest = take_shares(scripts, old);
    if (old->account != account) {
        share *added = sp_new(share);
        *added = (share){old->account, held, latest};
        for (; latest; latest = latest->earlier) {
            added->bytes -= latest->bytes;
        }
        latest = added;
    }
    header *fresh = sp_slabs_resize(&scripts->blocks, old, held, size);
    fresh->account = account;
    charge(account, size - held);
    if (latest) {
        sp_map_put(&scripts->shares, (uintptr_t)fresh, (uintptr_t)latest);
    }
    return fresh;
}

static void refund_block(sp_scripts *scripts, const header *block, size_t held)
{
    for (share *next = held >= SMALLEST_SHARED ? take_shares(scripts, block) : NULL; next;) {
        share *paid = next;
        next = paid->earlier;
        refund(paid->account, paid->bytes);
        held -= paid->bytes;
        free(paid);
    }
    refund(block->account, held);
}

void *sp_lua_allocate(void *user, void *block, size_t old_size, size_t size)
{
    sp_scripts *scripts = user;
    header *old = block ? (header *)block - 1 : NULL;
    size_t held = old ? old_size + sizeof *old : 0;
    bool grows = size > (old ? old_size : 0);
    // The collector shrinks blocks in whichever script's time it happens to run.
    sp_script *account = old && !grows ? old->account : scripts->owner.script;
    size_t limit = (size_t)SP_SCRIPT_MEMORY_MIB << 20;
    if (account && grows && (size > limit || account->memory + size + sizeof *old > limit + held)) {
        return NULL;
    }
    if (old && grows && held >= SMALLEST_SHARED) {
        return grow_large(scripts, old, held, size + sizeof *old) + 1;
    }
    if (old) {
        refund_block(scripts, old, held);
    }
    if (size == 0) {
        return sp_slabs_resize(&scripts->blocks, old, held, 0);
    }
    header *fresh = sp_slabs_resize(&scripts->blocks, old, held, size + sizeof *fresh);
    fresh->account = account;
    charge(account, size + sizeof *fresh);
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
