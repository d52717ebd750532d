// Between the tables that Save.Keep has marked and a save. lua/keeping.lua does the work.
#include "script/story.h"

#include "script/run.h"
#include "script/values.h"

/// Takes the packed tables, or a fault. It runs in the script's thread, where converting may raise an error.
static int hand_over(lua_State *lua)
{
    sp_value **packed = lua_touserdata(lua, lua_upvalueindex(1));
    sp_value value = sp_lua_to_value(lua, 1);
    free(*packed);
    *packed = sp_value_clone(&value);
    return 0;
}

bool sp_scripts_pack_kept(sp_scripts *scripts, sp_arena *arena, sp_value *kept, sp_error *err)
{
    lua_State *lua = scripts->lua;
    sp_value *packed = NULL;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, scripts->pack_kept);
    lua_pushlightuserdata(lua, (void *)&packed);
    lua_pushcclosure(lua, hand_over, 1);
    if (!sp_run_call(scripts, 1, (sp_owner){.script = sp_script_create(scripts, "Save.Keep")})) {
        free(packed);
        return sp_fail(err, SP_ERR_LIMIT, "the tables that Save.Keep has marked are too large");
    }
    bool ok = lua_type(lua, -1) != LUA_TSTRING || sp_fail(err, SP_ERR_TYPE, "%s", lua_tostring(lua, -1));
    lua_pop(lua, 1);
    *kept = packed ? sp_value_copy(arena, packed) : SP_NIL;
    free(packed);
    return ok;
}

void sp_scripts_unpack_kept(sp_scripts *scripts, const sp_value *kept)
{
    lua_rawgeti(scripts->lua, LUA_REGISTRYINDEX, scripts->unpack_kept);
    sp_lua_push_value(scripts->lua, kept ? kept : &SP_NIL, NULL);
    if (sp_run_call(scripts, 1, (sp_owner){.script = sp_script_create(scripts, "Save.Keep")})) {
        lua_pop(scripts->lua, 1);
    }
}
