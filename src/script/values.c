#include "script/values.h"

#include "reflect/get.h"
#include "script/meter.h"
#include "script/views.h"

#include <string.h>

enum {
    MAX_DEPTH = 32,
    MAX_VALUES = 1000000,
    MAX_TEXT_MIB = 16,
    TEXT_BYTES_PER_FUEL = 8,
};

typedef struct copier {
    lua_State *lua;
    sp_arena *arena;
    size_t count, text_size;
} copier;

static sp_value copy_value(copier *c, int index, int depth);

static bool has_metatable(lua_State *lua, int index, int reference)
{
    if (!lua_getmetatable(lua, index)) {
        return false;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    bool same = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return same;
}

/// Lua keeps one copy of a string however many keys hold it, and the engine will keep one for each.
static void count_text(copier *c, size_t length)
{
    c->text_size += length;
    if (c->text_size > (size_t)MAX_TEXT_MIB << 20) {
        luaL_error(c->lua, "a value for the engine can hold %d MiB of text at most", MAX_TEXT_MIB);
    }
    sp_meter_burn(c->lua, length / TEXT_BYTES_PER_FUEL);
}

static void count_copy(copier *c, const sp_value *value)
{
    c->count++;
    count_text(c, strlen(sp_or_empty(value->key)) + (value->kind == SP_VALUE_TEXT ? strlen(value->text) : 0));
    for (uint32_t i = 0; value->kind >= SP_VALUE_LIST && i < value->count; i++) {
        count_copy(c, &value->items[i]);
    }
}

static const char *checked_text(copier *c, int index)
{
    lua_State *lua = c->lua;
    size_t length = 0;
    const char *text = lua_tolstring(lua, index, &length);
    count_text(c, length);
    if (strlen(text) != length) {
        luaL_error(lua, "text for the engine cannot hold a zero byte");
    }
    return text;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const sp_value *)a)->key, ((const sp_value *)b)->key);
}

static sp_value copy_table(copier *c, int index, int depth)
{
    lua_State *lua = c->lua;
    const sp_scripts *scripts = sp_scripts_of(lua);
    lua_Integer length = (lua_Integer)lua_rawlen(lua, index);
    sp_value result = length > 0 ? SP_EMPTY_LIST : SP_EMPTY_TABLE;
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(lua, index, i);
        sp_value_append(c->arena, &result, NULL, copy_value(c, lua_gettop(lua), depth + 1));
        lua_pop(lua, 1);
    }
    if (has_metatable(lua, index, scripts->bound_vector_meta) || has_metatable(lua, index, scripts->bound_color_meta)) {
        return result; // Its other keys say which field it came from.
    }
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        lua_Integer position = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        if (length == 0 && lua_type(lua, -2) == LUA_TSTRING) {
            sp_value_append(c->arena, &result, checked_text(c, -2), copy_value(c, lua_gettop(lua), depth + 1));
        } else if (position < 1 || position > length) {
            luaL_error(lua, "a table for the engine must be a list, or have only names as keys");
        }
    }
    if (result.kind == SP_VALUE_TABLE && result.count > 1) { // Lua's own order differs from run to run.
        qsort(result.items, result.count, sizeof *result.items, compare_keys);
    }
    return result;
}

static sp_value copy_value(copier *c, int index, int depth)
{
    lua_State *lua = c->lua;
    if (depth > MAX_DEPTH || ++c->count > MAX_VALUES) {
        luaL_error(lua,
                   "the table is too deep or too large for the engine, which takes %d levels and %d values; "
                   "does it hold itself?",
                   MAX_DEPTH, MAX_VALUES);
    }
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return SP_NIL;
    case LUA_TBOOLEAN:
        return sp_value_bool(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? sp_value_int(lua_tointeger(lua, index))
                                         : sp_value_number(lua_tonumber(lua, index));
    case LUA_TSTRING:
        return sp_value_text(checked_text(c, index));
    case LUA_TTABLE:
        luaL_checkstack(lua, 6, NULL);
        return copy_table(c, index, depth);
    case LUA_TUSERDATA: {
        // A copy, since the view may be of the very field that is about to be set.
        sp_value borrowed = sp_view_value(lua, index);
        count_copy(c, &borrowed);
        return sp_value_copy(c->arena, &borrowed);
    }
    default:
        luaL_error(lua, "a %s cannot be handed to the engine", luaL_typename(lua, index));
        return SP_NIL;
    }
}

sp_value sp_lua_to_value(lua_State *lua, int index)
{
    copier c = {.lua = lua, .arena = &sp_scripts_of(lua)->scratch};
    sp_value value = copy_value(&c, lua_absindex(lua, index), 0);
    sp_meter_burn(lua, c.count);
    return value;
}

const sp_field *sp_child_field(const sp_field *parent, const char *key)
{
    if (!parent) {
        return NULL;
    }
    return parent->kind == SP_KIND_STRUCT ? sp_type_field(parent->type, sp_or_empty(key)) : parent->item;
}

static void push_named_numbers(lua_State *lua, const sp_value *list, const char *names)
{
    lua_createtable(lua, 0, (int)list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        lua_pushlstring(lua, &names[i], 1);
        lua_pushnumber(lua, sp_value_as_number(&list->items[i]));
        lua_rawset(lua, -3);
    }
}

static void make_vector(lua_State *lua)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, sp_scripts_of(lua)->vector_meta);
    lua_setmetatable(lua, -2);
}

static void push_children(lua_State *lua, const sp_value *value, const sp_field *field)
{
    if (field && (field->kind == SP_KIND_VEC2 || field->kind == SP_KIND_VEC3)) {
        push_named_numbers(lua, value, "xyz");
        make_vector(lua);
        return;
    }
    if (field && (field->kind == SP_KIND_COLOR || field->kind == SP_KIND_QUAT)) {
        push_named_numbers(lua, value, field->kind == SP_KIND_COLOR ? "rgba" : "xyzw");
        return;
    }
    luaL_checkstack(lua, 6, NULL);
    lua_newtable(lua);
    for (uint32_t i = 0; i < value->count; i++) {
        const sp_value *child = &value->items[i];
        if (value->kind == SP_VALUE_TABLE) {
            lua_pushstring(lua, child->key);
        } else {
            lua_pushinteger(lua, (lua_Integer)i + 1);
        }
        sp_lua_push_value(lua, child, sp_child_field(field, child->key));
        lua_rawset(lua, -3);
    }
}

void sp_lua_push_value(lua_State *lua, const sp_value *value, const sp_field *field)
{
    switch (value->kind) {
    case SP_VALUE_NIL:
        lua_pushnil(lua);
        break;
    case SP_VALUE_BOOL:
        lua_pushboolean(lua, value->boolean);
        break;
    case SP_VALUE_INT:
        lua_pushinteger(lua, value->integer);
        break;
    case SP_VALUE_NUMBER:
        lua_pushnumber(lua, value->number);
        break;
    case SP_VALUE_TEXT:
        if (field && field->kind == SP_KIND_ENTITY) {
            lua_pushinteger(lua, (lua_Integer)strtoull(value->text, NULL, 16));
        } else {
            lua_pushstring(lua, value->text);
        }
        break;
    default:
        push_children(lua, value, field);
    }
}

void sp_lua_push_object(lua_State *lua, const sp_type *type, const void *object)
{
    sp_arena *arena = &sp_scripts_of(lua)->scratch;
    sp_arena_reset(arena);
    sp_value value = sp_object_get(type, object, arena);
    sp_lua_push_value(lua, &value, &(sp_field){.kind = SP_KIND_STRUCT, .type = type});
}

void sp_lua_push_vec3(lua_State *lua, sp_vec3 vector)
{
    sp_value items[] = {sp_value_number(vector.x), sp_value_number(vector.y), sp_value_number(vector.z)};
    push_named_numbers(lua, &(sp_value){.items = items, .count = 3}, "xyz");
    make_vector(lua);
}

bool sp_lua_to_vec3(lua_State *lua, int index, sp_vec3 *vector)
{
    if (!lua_istable(lua, index)) {
        return false;
    }
    double numbers[3];
    bool is_list = lua_rawlen(lua, index) == 3;
    for (int i = 0; i < 3; i++) {
        if (is_list) {
            lua_pushinteger(lua, i + 1);
        } else {
            lua_pushlstring(lua, &"xyz"[i], 1);
        }
        bool is_number = lua_rawget(lua, index) == LUA_TNUMBER;
        numbers[i] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
        if (!is_number) {
            return false;
        }
    }
    *vector = (sp_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

void sp_lua_push_entity(lua_State *lua, const sp_world *world, sp_entity entity)
{
    sp_id id = sp_node_id(world, entity);
    if (id != 0) {
        lua_pushinteger(lua, (lua_Integer)id);
    } else {
        lua_pushnil(lua);
    }
}
