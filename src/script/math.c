// Random numbers from the world's seed, and the descriptions of what lua/vectors.lua provides.
#include "script/runtime.h"

static const sp_field random_fields[] = {
    SP_FIELD_AS(SP_KIND_BITS, sp_random, state, "RandomStream", .doc = "Gives math.random; 0 until it is first used.",
                .flags = SP_FIELD_STATE),
};

static const sp_random unused_stream = {0};

const sp_resource sp_script_random_resource = {
    .type = SP_TYPE(sp_random, "lua", random_fields, .defaults = &unused_stream,
                    .doc = "What a snapshot holds of Lua, besides its components."),
    .is_shared = true,
};

static sp_random *stream_of(lua_State *lua)
{
    sp_world *world = sp_scripts_of(lua)->desc.world;
    sp_random *stream = sp_resource_modify(world, &sp_script_random_resource);
    if (stream->state == 0) {
        *stream = sp_random_stream(sp_simulation_of(world)->seed, "lua");
    }
    return stream;
}

static int random_number(lua_State *lua)
{
    int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, sp_random_unit(stream_of(lua)));
        return 1;
    }
    lua_Integer low = count > 1 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high || (count == 1 && high == 0), count > 1 ? 2 : 1, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low + 1; // 0 stands for all of the integers.
    uint64_t offset = span == 0 ? sp_random_bits(stream_of(lua)) : sp_random_below(stream_of(lua), span);
    uint64_t wrapped = (uint64_t)low + offset;
    lua_pushinteger(lua, (lua_Integer)wrapped);
    return 1;
}

static int seed_random(lua_State *lua)
{
    if (!lua_isnoneornil(lua, 1)) {
        double number = luaL_checknumber(lua, 1);
        lua_Integer seed = lua_isinteger(lua, 1) ? lua_tointeger(lua, 1) : (lua_Integer)sp_clamp(number, -9e18, 9e18);
        *stream_of(lua) = sp_random_stream((uint64_t)seed, "lua");
    }
    return 0;
}

#define NUMBER(name)                                                                                                   \
    {                                                                                                                  \
        name, SP_SLOT_NUMBER                                                                                           \
    }
#define OPTIONAL_NUMBER(name)                                                                                          \
    {                                                                                                                  \
        name, SP_SLOT_NUMBER, .optional = true                                                                         \
    }
#define VECTOR(name)                                                                                                   \
    {                                                                                                                  \
        name, SP_SLOT_VEC3                                                                                             \
    }

const sp_lua_function sp_math_functions[] = {
    {{.name = "math.random",
      .doc = "As Lua's own, but from the game's seed, so that every run of it gives the same numbers.",
      .params = {{"low", SP_SLOT_INT, .optional = true}, {"high", SP_SLOT_INT, .optional = true}},
      .results = {NUMBER("number")}},
     random_number},
    {{.name = "math.randomseed",
      .doc = "Starts math.random's stream afresh. With no seed it does nothing.",
      .params = {OPTIONAL_NUMBER("seed")}},
     seed_random},
    {{.name = "Math.Vec3",
      .doc = "A vector. Numbers that are left out are 0.",
      .params = {OPTIONAL_NUMBER("x"), OPTIONAL_NUMBER("y"), OPTIONAL_NUMBER("z")},
      .results = {VECTOR("vector")}},
     NULL},
    {{.name = "Math.Vec2",
      .doc = "A vector with no z.",
      .params = {OPTIONAL_NUMBER("x"), OPTIONAL_NUMBER("y")},
      .results = {VECTOR("vector")}},
     NULL},
    {{.name = "Math.Distance",
      .doc = "The distance between two points.",
      .params = {VECTOR("a"), VECTOR("b")},
      .results = {NUMBER("distance")}},
     NULL},
    {{.name = "Math.Clamp",
      .doc = "The value, or the nearer limit if it lies outside them.",
      .params = {NUMBER("value"), NUMBER("min"), NUMBER("max")},
      .results = {NUMBER("clamped")}},
     NULL},
    {{.name = "Math.Lerp",
      .doc = "The number or vector `t` of the way from `a` to `b`.",
      .params = {{"a", SP_SLOT_SCRIPT, .type = "number|Vector"},
                 {"b", SP_SLOT_SCRIPT, .type = "number|Vector"},
                 NUMBER("t")},
      .results = {{"between", SP_SLOT_SCRIPT, .type = "any"}}},
     NULL},
    {{0}, NULL},
};
