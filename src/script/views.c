#include "script/views.h"

#include "ecs/fields.h"
#include "script/components.h"
#include "script/holdings.h"
#include "script/meter.h"
#include "script/values.h"

#include <stdlib.h>
#include <string.h>

#define VIEW_TYPE "View"

/// Its user value is the path of an inner view, such as "Vehicle.Wheels[0]".
typedef struct view {
    sp_id id;
    uint32_t moves; ///< The next two hold for as long as this is the runtime's count.
    sp_world *world;
    sp_entity entity;
    const sp_component *component;
    uint64_t life;         ///< The sp_component_life that it shows.
    const sp_field *inner; ///< What an inner view shows; NULL for a whole component.
    uint64_t serial;
} view;

static void push_view(lua_State *lua, view shown)
{
    view *fresh = lua_newuserdatauv(lua, sizeof *fresh, shown.inner ? 1 : 0);
    *fresh = shown;
    fresh->serial = sp_scripts_of(lua)->next_serial++;
    luaL_setmetatable(lua, VIEW_TYPE);
}

void sp_view_push(lua_State *lua, sp_world *world, sp_entity entity, const sp_component *component)
{
    const sp_scripts *scripts = sp_scripts_of(lua);
    bool is_recent = world == scripts->world && sp_entity_equal(entity, scripts->recent_entity);
    sp_id id = is_recent ? scripts->recent_id : sp_node_id(world, entity);
    push_view(lua, (view){id, scripts->moves, world, entity, component, sp_component_life(world, entity, component)});
}

uint64_t sp_view_serial(lua_State *lua, int index)
{
    const view *v = luaL_testudata(lua, index, VIEW_TYPE);
    return v ? v->serial : 0;
}

/// The view at `index`, whose component is then known to exist.
static view *check_live(lua_State *lua, int index)
{
    // Views are the only userdata that scripts can reach.
    luaL_argexpected(lua, lua_type(lua, index) == LUA_TUSERDATA, index, VIEW_TYPE);
    view *v = lua_touserdata(lua, index);
    const sp_scripts *scripts = sp_scripts_of(lua);
    if (v->moves != scripts->moves) {
        v->moves = scripts->moves;
        v->world = scripts->world;
        v->entity = sp_node_find_anywhere(&v->world, v->id);
    }
    sp_world *world = v->world;
    v->component = sp_component_after_reloads(v->component);
    uint64_t life = sp_component_life(world, v->entity, v->component);
    if (life != v->life) {
        const char *loss = life == 0 ? "no longer has one" : "lost it and was given another; get that one";
        luaL_error(lua, "this view of %s is stale: its entity %s", v->component->type.name,
                   sp_world_is_alive(world, v->entity) ? loss : "no longer exists");
    }
    return v;
}

/// The view keeps the text alive.
static const char *path_of(lua_State *lua, int index, const view *v)
{
    if (!v->inner) {
        return v->component->type.name;
    }
    lua_getiuservalue(lua, index, 1);
    const char *path = lua_tostring(lua, -1);
    lua_pop(lua, 1);
    return path;
}

/// Pushes a path, or a message about one, with its lists counted from 1. What stands in quotes is the user's.
static const char *push_counted_from_one(lua_State *lua, const char *text)
{
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    bool is_quoted = false;
    while (*text) {
        char letter = *text++;
        luaL_addchar(&buffer, letter);
        is_quoted = is_quoted != (letter == '"');
        size_t digits = letter == '[' && !is_quoted ? strspn(text, "0123456789") : 0;
        if (digits > 0 && digits < 10 && text[digits] == ']') {
            lua_pushinteger(lua, strtol(text, NULL, 10) + 1);
            luaL_addvalue(&buffer);
            text += digits;
        }
    }
    luaL_pushresult(&buffer);
    return lua_tostring(lua, -1);
}

sp_value sp_view_value(lua_State *lua, int index)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    const view *v = check_live(lua, index);
    sp_value value = SP_NIL;
    sp_error err;
    if (!sp_world_get_path(v->world, v->entity, path_of(lua, index, v), &scripts->scratch, &value, &err)) {
        luaL_error(lua, "this view is stale: %s no longer exists", push_counted_from_one(lua, path_of(lua, index, v)));
    }
    sp_meter_burn(lua, 10 + value.count);
    return value;
}

/// A vector or colour holds the numbers of this moment, and remembers the view and key (stack slots 1 and 2) that
/// it was read from, so that assigning to one of its parts sets the field.
static void push_bound(lua_State *lua, const sp_value *numbers, int metatable)
{
    lua_createtable(lua, (int)numbers->count, 2);
    for (uint32_t i = 0; i < numbers->count; i++) {
        lua_pushnumber(lua, numbers->items[i].number);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_pushvalue(lua, 1);
    lua_setfield(lua, -2, "view");
    lua_pushvalue(lua, 2);
    lua_setfield(lua, -2, "key");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, metatable);
    lua_setmetatable(lua, -2);
}

static void push_child(lua_State *lua, const view *parent, const sp_value *value, const sp_field *field)
{
    const sp_scripts *scripts = sp_scripts_of(lua);
    if (field->kind == SP_KIND_VEC2 || field->kind == SP_KIND_VEC3) {
        push_bound(lua, value, scripts->bound_vector_meta);
    } else if (field->kind == SP_KIND_COLOR) {
        push_bound(lua, value, scripts->bound_color_meta);
    } else if (field->kind == SP_KIND_STRUCT || field->kind == SP_KIND_LIST || field->kind == SP_KIND_MAP) {
        view child = *parent;
        child.inner = field;
        push_view(lua, child);
        if (lua_type(lua, 2) == LUA_TSTRING) {
            lua_pushfstring(lua, "%s.%s", path_of(lua, 1, parent), lua_tostring(lua, 2));
        } else {
            lua_pushfstring(lua, "%s[%I]", path_of(lua, 1, parent), lua_tointeger(lua, 2) - 1);
        }
        lua_setiuservalue(lua, -2, 1);
    } else {
        sp_lua_push_value(lua, value, field);
    }
}

static const sp_field *check_field(lua_State *lua, const sp_type *type)
{
    if (lua_type(lua, 2) != LUA_TSTRING) {
        luaL_error(lua, "the fields of %s have names, and a %s is not one", type->name, luaL_typename(lua, 2));
    }
    sp_error err;
    const sp_field *field = sp_type_require_field(type, lua_tostring(lua, 2), &err);
    if (!field) {
        luaL_error(lua, "%s", err.message);
    }
    return field;
}

/// The child of an inner view's value that the key names; NULL if a list or map has none.
static sp_value *find_child(lua_State *lua, const view *v, const sp_value *parent)
{
    if (v->inner->kind == SP_KIND_STRUCT) {
        return sp_value_find(parent, check_field(lua, v->inner->type)->name);
    }
    if (v->inner->kind == SP_KIND_MAP) {
        return sp_value_find(parent, luaL_checkstring(lua, 2));
    }
    lua_Integer position = luaL_checkinteger(lua, 2);
    return position >= 1 && position <= parent->count ? &parent->items[position - 1] : NULL;
}

static int read_key(lua_State *lua)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    sp_arena_reset(&scripts->scratch);
    const view *v = check_live(lua, 1);
    if (v->inner) {
        sp_value parent = sp_view_value(lua, 1);
        const sp_value *child = find_child(lua, v, &parent);
        if (child) {
            push_child(lua, v, child, sp_child_field(v->inner, child->key));
        }
        return child ? 1 : 0;
    }
    const sp_component *owner = v->component;
    const sp_field *field = check_field(lua, &owner->type);
    sp_field_resolve(&owner, &field);
    sp_value value = sp_component_get_field(v->world, v->entity, owner, field, &scripts->scratch);
    push_child(lua, v, &value, field);
    return 1;
}

/// Changes one child of an inner view's value as an assignment to a table would: nil removes it from a list or map.
static void assign_child(lua_State *lua, const view *v, sp_value *parent, sp_value value)
{
    sp_arena *arena = &sp_scripts_of(lua)->scratch;
    sp_value *child = find_child(lua, v, parent);
    bool removes = value.kind == SP_VALUE_NIL && v->inner->kind != SP_KIND_STRUCT;
    if (child && removes) {
        parent->count--;
        memmove(child, child + 1, (size_t)(parent->items + parent->count - child) * sizeof *child);
    } else if (child) {
        value.key = child->key;
        *child = value;
    } else if (!removes && v->inner->kind == SP_KIND_MAP) {
        sp_value_append(arena, parent, lua_tostring(lua, 2), value);
    } else if (!removes) {
        luaL_argcheck(lua, lua_tointeger(lua, 2) == parent->count + 1, 2, "a list cannot have gaps");
        sp_value_append(arena, parent, NULL, value);
    }
}

static int write_key(lua_State *lua)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    sp_arena_reset(&scripts->scratch);
    const view *v = check_live(lua, 1);
    sp_value value = sp_lua_to_value(lua, 3);
    sp_error err;
    bool ok = false;
    const sp_component *owner = v->component;
    const sp_field *field = v->inner;
    if (v->inner) {
        sp_value parent = sp_view_value(lua, 1);
        assign_child(lua, v, &parent, value);
        ok = sp_world_set_path(v->world, v->entity, path_of(lua, 1, v), &parent, &err);
    } else {
        field = check_field(lua, &v->component->type);
        ok = sp_component_set_field(v->world, v->entity, v->component, field, &value, &err);
        sp_field_resolve(&owner, &field);
    }
    if (!ok) {
        return luaL_error(lua, "%s", push_counted_from_one(lua, err.message));
    }
    if (sp_type_owns_memory(&(sp_type){.fields = field, .field_count = 1})) {
        sp_holdings_settle(lua, v->world, v->entity, owner);
    }
    return 0;
}

static sp_value fresh_value(lua_State *lua)
{
    sp_arena_reset(&sp_scripts_of(lua)->scratch);
    return sp_view_value(lua, 1);
}

static int length(lua_State *lua)
{
    sp_value value = fresh_value(lua);
    lua_pushinteger(lua, value.kind == SP_VALUE_LIST ? value.count : 0);
    return 1;
}

/// Its upvalue counts the keys that it has given.
static int next_key(lua_State *lua)
{
    sp_value value = fresh_value(lua);
    lua_Integer given = lua_tointeger(lua, lua_upvalueindex(1));
    if (given >= value.count) {
        return 0;
    }
    lua_pushinteger(lua, given + 1);
    lua_copy(lua, -1, lua_upvalueindex(1));
    if (value.kind == SP_VALUE_TABLE) {
        lua_pushstring(lua, value.items[given].key);
    }
    lua_pushvalue(lua, -1);
    lua_gettable(lua, 1);
    return 2;
}

static int begin_pairs(lua_State *lua)
{
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_key, 1);
    lua_pushvalue(lua, 1);
    return 2;
}

static int describe(lua_State *lua)
{
    const char *path = path_of(lua, 1, luaL_checkudata(lua, 1, VIEW_TYPE));
    lua_pushfstring(lua, "view of %s", push_counted_from_one(lua, path));
    return 1;
}

static int are_equal(lua_State *lua)
{
    const view *a = luaL_checkudata(lua, 1, VIEW_TYPE);
    const view *b = luaL_checkudata(lua, 2, VIEW_TYPE);
    lua_pushboolean(lua, a->life == b->life && sp_same_name(path_of(lua, 1, a), path_of(lua, 2, b)));
    return 1;
}

void sp_views_open(lua_State *lua)
{
    static const luaL_Reg methods[] = {
        {"__index", read_key},    {"__newindex", write_key}, {"__len", length}, {"__pairs", begin_pairs},
        {"__tostring", describe}, {"__eq", are_equal},       {NULL, NULL},
    };
    luaL_newmetatable(lua, VIEW_TYPE);
    luaL_setfuncs(lua, methods, 0);
    lua_pushliteral(lua, VIEW_TYPE);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}
