#include "script/order.h"

#include "script/memory.h"
#include "script/meter.h"

#include <string.h>

typedef struct key {
    enum {
        NUMBER,
        TEXT,
        BOOLEAN,
        OBJECT
    } rank;
    double number;
    int64_t whole; ///< Tells apart what `number` cannot: large integers, booleans and objects.
    const char *text;
    size_t length;
    lua_Integer position; ///< In the unsorted list.
} key;

static key describe(lua_State *lua, int index)
{
    key k = {.rank = OBJECT};
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        k = (key){.rank = NUMBER, .number = lua_tonumber(lua, index), .whole = lua_tointeger(lua, index)};
        break;
    case LUA_TSTRING:
        k.rank = TEXT;
        k.text = lua_tolstring(lua, index, &k.length);
        break;
    case LUA_TBOOLEAN:
        k = (key){.rank = BOOLEAN, .whole = lua_toboolean(lua, index)};
        break;
    default:
        k.whole = (int64_t)sp_lua_birth_order(lua, lua_absindex(lua, index));
    }
    return k;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second)
{
    const key *a = first;
    const key *b = second;
    if (a->rank != b->rank) {
        return COMPARE(a->rank, b->rank);
    }
    if (a->rank == TEXT) {
        int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        return order != 0 ? order : COMPARE(a->length, b->length);
    }
    return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->whole, b->whole);
}

/// Pushes a list of the keys of the table at index 1, in order.
static void push_sorted_keys(lua_State *lua)
{
    lua_newtable(lua);
    int unsorted = lua_gettop(lua);
    lua_Integer count = 0;
    bool is_sorted = true;
    key last = {0};
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        key k = describe(lua, -2);
        is_sorted = is_sorted && (count == 0 || compare_keys(&last, &k) < 0);
        last = k;
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, unsorted, ++count);
    }
    sp_meter_burn(lua, 4 * (size_t)count);
    if (is_sorted) {
        return;
    }
    key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, unsorted, i + 1);
        keys[i] = describe(lua, -1);
        keys[i].position = i + 1;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, unsorted, keys[i].position);
        lua_rawseti(lua, -2, i + 1);
    }
}

/// Its upvalues are the keys, how many have been given, and the table. Keys that were cleared meanwhile are passed
/// over.
static int next_sorted(lua_State *lua)
{
    for (lua_Integer given = lua_tointeger(lua, lua_upvalueindex(2)) + 1;
         lua_rawgeti(lua, lua_upvalueindex(1), given) != LUA_TNIL; given++) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(3)) != LUA_TNIL) {
            lua_pushinteger(lua, given);
            lua_replace(lua, lua_upvalueindex(2));
            return 2;
        }
        lua_pop(lua, 2);
    }
    return 1;
}

int sp_lua_ordered_pairs(lua_State *lua)
{
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    push_sorted_keys(lua);
    lua_pushinteger(lua, 0);
    lua_pushvalue(lua, 1);
    lua_pushcclosure(lua, next_sorted, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

int sp_lua_ordered_next(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    bool from_start = lua_isnil(lua, 2);
    key after = from_start ? (key){0} : describe(lua, 2);
    key best = {0};
    size_t count = 0;
    lua_pushnil(lua); // Slot 3: the least key so far that comes after.
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1), count++) {
        key k = describe(lua, -2);
        if ((from_start || compare_keys(&k, &after) > 0) && (lua_isnil(lua, 3) || compare_keys(&k, &best) < 0)) {
            best = k;
            lua_copy(lua, -2, 3);
        }
    }
    sp_meter_burn(lua, count);
    if (lua_isnil(lua, 3)) {
        return 1;
    }
    lua_pushvalue(lua, 3);
    lua_rawget(lua, 1);
    return 2;
}
