#include "script/sandbox.h"

#include "core/embedded.h"
#include "script/binding.h"
#include "script/meter.h"
#include "script/missions.h"
#include "script/order.h"
#include "script/patterns.h"
#include "script/run.h"
#include "script/tasks.h"
#include "script/views.h"

#include <assert.h>
#include <lualib.h>

static const sp_lua_function *const own_functions[] = {
    sp_definition_functions, sp_system_functions, sp_task_functions,  sp_event_functions,
    sp_module_functions,     sp_math_functions,   sp_story_functions,
};

const sp_function *sp_scripts_own_function(size_t index)
{
    for (size_t list = 0; list < SP_COUNT(own_functions); list++) {
        for (const sp_lua_function *function = own_functions[list]; function->about.name; function++) {
            if (index-- == 0) {
                return &function->about;
            }
        }
    }
    return NULL;
}

static int load_text(lua_State *lua)
{
    size_t length = 0;
    const char *text = luaL_checklstring(lua, 1, &length);
    sp_meter_burn(lua, 100 + length);
    int environment = lua_isnone(lua, 4) ? 0 : 4;
    const char *name = luaL_optstring(lua, 2, "(load)");
    if (sp_meter_compile(lua, text, length, lua_pushfstring(lua, "=%s", name + (*name == '=' || *name == '@')),
                         environment)) {
        return 1;
    }
    lua_pushnil(lua);
    lua_insert(lua, -2);
    return 2;
}

static int burn(lua_State *lua)
{
    double amount = lua_tonumber(lua, 1);
    sp_meter_burn(lua, amount > 0 ? (size_t)fmin(amount, 2.0 * SP_SCRIPT_FUEL) : 0);
    return 0;
}

static void open_standard_libraries(lua_State *lua)
{
    static const luaL_Reg libraries[] = {
        {LUA_GNAME, luaopen_base},        {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
        {LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math},    {LUA_UTF8LIBNAME, luaopen_utf8},
    };
    for (size_t i = 0; i < SP_COUNT(libraries); i++) {
        luaL_requiref(lua, libraries[i].name, libraries[i].func, 1);
        lua_pop(lua, 1);
    }
    static const luaL_Reg replaced[] = {
        {"pairs", sp_lua_ordered_pairs},
        {"next", sp_lua_ordered_next},
        {"load", load_text},
        {"dofile", NULL},
        {"loadfile", NULL},
        {"warn", NULL},
        {"string.dump", NULL},
    };
    for (size_t i = 0; i < SP_COUNT(replaced); i++) {
        if (replaced[i].func) {
            lua_pushcfunction(lua, replaced[i].func);
        } else {
            lua_pushnil(lua);
        }
        sp_binding_publish(lua, replaced[i].name);
    }
}

/// Pushes the one weak table that there will be. A script could make another by setting `__mode` in a metatable that
/// is already in use, which nothing can intercept. But the collector knows that key by the address of its own copy of
/// the string; once that copy is respelt, a script's "__mode" is another string, and means nothing.
static void push_last_weak_table(lua_State *lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    char *key = (char *)lua_pushliteral(lua, "__mode"); // It lies in a block from our own allocator.
    lua_pushliteral(lua, "k");
    lua_rawset(lua, -3);
    lua_setmetatable(lua, -2);
    key[0] = '\x7f';
}

/// Runs one of the engine's own Lua files with the arguments on the stack, and leaves its results there.
static void run_built_in(lua_State *lua, const char *path, int argument_count, int result_count)
{
    const sp_embedded *file = sp_embedded_find(path);
    assert(file);
    if (!sp_meter_compile(lua, file->bytes, file->size, "=[engine]", 0)) {
        lua_error(lua);
    }
    lua_insert(lua, -argument_count - 1);
    lua_call(lua, argument_count, result_count);
}

static void open_story(sp_scripts *scripts)
{
    lua_State *lua = scripts->lua;
    run_built_in(lua, "src/script/lua/keeping.lua", 0, 4);
    scripts->unpack_kept = luaL_ref(lua, LUA_REGISTRYINDEX);
    scripts->pack_kept = luaL_ref(lua, LUA_REGISTRYINDEX);
    sp_missions_push_own(lua);
    run_built_in(lua, "src/script/lua/missions.lua", 3, 1);
    scripts->run_mission = luaL_ref(lua, LUA_REGISTRYINDEX);
}

void sp_sandbox_open(sp_scripts *scripts)
{
    lua_State *lua = scripts->lua;
    open_standard_libraries(lua);
    sp_views_open(lua);
    sp_bindings_open(lua);
    for (size_t list = 0; list < SP_COUNT(own_functions); list++) {
        for (const sp_lua_function *function = own_functions[list]; function->about.name; function++) {
            if (function->run) {
                lua_pushcfunction(lua, function->run);
                sp_binding_publish(lua, function->about.name);
            }
        }
    }
    scripts->fuel = scripts->full_fuel = SP_SCRIPT_FUEL;
    run_built_in(lua, "src/script/lua/vectors.lua", 0, 3);
    scripts->bound_color_meta = luaL_ref(lua, LUA_REGISTRYINDEX);
    scripts->bound_vector_meta = luaL_ref(lua, LUA_REGISTRYINDEX);
    scripts->vector_meta = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushcfunction(lua, burn);
    sp_patterns_push_rehearsals(lua);
    push_last_weak_table(lua);
    lua_pushcfunction(lua, sp_lua_place_error);
    lua_pushcfunction(lua, sp_lua_steady_seconds);
    run_built_in(lua, "src/script/lua/standard.lua", 5, 0);
    lua_getglobal(lua, "tostring");
    scripts->to_string = luaL_ref(lua, LUA_REGISTRYINDEX);
    open_story(scripts);
}
