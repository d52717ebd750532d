#include "script/binding.h"

#include "ecs/query.h"
#include "script/components.h"
#include "script/holdings.h"
#include "script/meter.h"
#include "script/missions.h"
#include "script/values.h"
#include "script/views.h"

#include <limits.h>
#include <string.h>

typedef struct invocation {
    lua_State *lua;
    sp_scripts *scripts;
    const sp_function *function;
    const sp_param *param; ///< The one being read.
    int index, top;        ///< Where it starts on the stack, and the last argument.
    sp_call *call;
} invocation;

__attribute__((cold)) static void refuse(const invocation *c, int index, const char *expected)
{
    const char *kind = index > c->top ? "missing" : luaL_typename(c->lua, index);
    if (index <= c->top && lua_type(c->lua, index) == LUA_TNUMBER) {
        kind = luaL_tolstring(c->lua, index, NULL);
    } else if (index <= c->top && !lua_isnil(c->lua, index)) {
        kind = lua_pushfstring(c->lua, "a %s", kind);
    }
    luaL_error(c->lua, "%s: %s is %s; it must be %s", c->function->name, c->param->name, kind, expected);
}

static double take_number(invocation *c)
{
    int is_number = 0;
    double number = lua_tonumberx(c->lua, c->index, &is_number);
    if (!is_number || !isfinite(number)) {
        refuse(c, c->index, c->param->kind == SP_SLOT_XYZ ? "a vector or three finite numbers" : "a finite number");
    }
    c->index++;
    return number;
}

static int take_integer(invocation *c)
{
    double number = take_number(c);
    if (number != floor(number) || fabs(number) > INT_MAX) {
        refuse(c, c->index - 1, "a whole number that fits in 32 bits");
    }
    return (int)number;
}

static const char *take_text(invocation *c)
{
    size_t length = 0;
    const char *text = lua_type(c->lua, c->index) == LUA_TSTRING ? lua_tolstring(c->lua, c->index, &length) : NULL;
    if (!text || strlen(text) != length) {
        refuse(c, c->index, "text with no zero byte");
    }
    c->scripts->fuel -= (int64_t)(length / 16);
    c->index++;
    return text;
}

static sp_vec3 take_vec3(invocation *c)
{
    sp_vec3 vector = {0};
    if (c->param->kind == SP_SLOT_XYZ && (c->top >= c->index + 2 || !lua_istable(c->lua, c->index))) {
        vector.x = take_number(c);
        vector.y = take_number(c);
        vector.z = take_number(c);
    } else if (!sp_lua_to_vec3(c->lua, c->index++, &vector) || !isfinite(vector.x + vector.y + vector.z)) {
        refuse(c, c->index - 1, "a vector with finite x, y and z");
    }
    return vector;
}

/// The name of an earlier argument that is an entity; NULL if there is none.
static const char *entity_before(const invocation *c)
{
    for (const sp_param *param = c->function->params; param < c->param; param++) {
        if (param->kind == SP_SLOT_ENTITY && !sp_entity_is_null(c->call->in[param - c->function->params].entity)) {
            return param->name;
        }
    }
    return NULL;
}

/// The call goes to the entity's world.
static sp_entity take_entity(invocation *c)
{
    sp_world *world = c->call->world;
    sp_entity entity = sp_node_find_anywhere(&c->call->world, (sp_id)lua_tointeger(c->lua, c->index));
    const char *other = c->call->world != world ? entity_before(c) : NULL;
    if (other) {
        luaL_error(c->lua, "%s: %s and %s are in different worlds", c->function->name, other, c->param->name);
    }
    if (sp_entity_is_null(entity) && c->param->kind == SP_SLOT_ENTITY) {
        if (lua_isinteger(c->lua, c->index)) {
            luaL_error(c->lua, "%s: %s is stale: it no longer exists", c->function->name, c->param->name);
        }
        refuse(c, c->index, "an entity");
    }
    c->index++;
    return entity;
}

static const sp_component *take_component(invocation *c)
{
    sp_error err;
    const sp_component *component = sp_registry_require(c->scripts->desc.registry, take_text(c), &err);
    if (!component) {
        luaL_error(c->lua, "%s: %s", c->function->name, err.message);
    }
    return component;
}

static const sp_component *const *take_components(invocation *c)
{
    const sp_component **components = sp_arena_alloc(&c->scripts->scratch, (SP_QUERY_MAX + 1) * sizeof *components);
    for (size_t i = 0; i == 0 || c->index <= c->top; i++) {
        if (i == SP_QUERY_MAX) {
            luaL_error(c->lua, "%s: there can be %d components at most", c->function->name, SP_QUERY_MAX);
        }
        components[i] = take_component(c);
    }
    return components;
}

static const char *take_words(invocation *c)
{
    luaL_Buffer words;
    luaL_buffinit(c->lua, &words);
    for (int first = c->index; c->index <= c->top; c->index++) {
        luaL_addstring(&words, c->index > first ? "\t" : "");
        lua_rawgeti(c->lua, LUA_REGISTRYINDEX, c->scripts->to_string);
        lua_pushvalue(c->lua, c->index);
        lua_call(c->lua, 1, 1);
        luaL_addvalue(&words);
    }
    luaL_pushresult(&words);
    return lua_tostring(c->lua, -1);
}

static void take_argument(invocation *c, sp_slot *slot)
{
    if (c->param->optional && lua_isnoneornil(c->lua, c->index)) {
        memset(slot, 0, sizeof *slot);
        c->index++;
        return;
    }
    switch (c->param->kind) {
    case SP_SLOT_BOOL:
        if (!lua_isboolean(c->lua, c->index)) {
            refuse(c, c->index, "true or false");
        }
        slot->boolean = lua_toboolean(c->lua, c->index++);
        break;
    case SP_SLOT_INT:
        slot->integer = take_integer(c);
        break;
    case SP_SLOT_NUMBER:
        slot->number = take_number(c);
        break;
    case SP_SLOT_TEXT:
        slot->text = take_text(c);
        break;
    case SP_SLOT_VEC3:
    case SP_SLOT_XYZ:
        slot->vec3 = take_vec3(c);
        break;
    case SP_SLOT_ENTITY:
    case SP_SLOT_ANY_ENTITY:
        slot->entity = take_entity(c);
        break;
    case SP_SLOT_COMPONENT:
        slot->component = take_component(c);
        break;
    case SP_SLOT_COMPONENTS:
        slot->components = take_components(c);
        break;
    case SP_SLOT_WORDS:
        slot->text = take_words(c);
        break;
    default:
        slot->value = sp_lua_to_value(c->lua, c->index++);
    }
}

static void push_points(lua_State *lua, struct sp_point_span points)
{
    lua_createtable(lua, (int)points.count, 0);
    for (size_t i = 0; i < points.count; i++) {
        sp_lua_push_vec3(lua, points.items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

static void push_entities(lua_State *lua, const sp_world *world, struct sp_entity_span entities)
{
    lua_createtable(lua, (int)entities.count, 0);
    for (size_t i = 0; i < entities.count; i++) {
        sp_lua_push_entity(lua, world, entities.items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

/// No script sees a Lua component before its onAdd has run.
static void push_view(lua_State *lua, sp_world *world, struct sp_component_view view)
{
    sp_instance_start(sp_scripts_of(lua), world, view.entity, view.component);
    if (sp_has(world, view.entity, view.component)) {
        sp_view_push(lua, world, view.entity, view.component);
    } else {
        lua_pushnil(lua);
    }
}

/// Returns how many values it pushed.
static int push_result(lua_State *lua, sp_world *world, sp_slot_kind kind, const sp_slot *slot)
{
    switch (kind) {
    case SP_SLOT_BOOL:
        lua_pushboolean(lua, slot->boolean);
        break;
    case SP_SLOT_INT:
        lua_pushinteger(lua, slot->integer);
        break;
    case SP_SLOT_NUMBER:
        lua_pushnumber(lua, slot->number);
        break;
    case SP_SLOT_TEXT:
        lua_pushstring(lua, slot->text);
        break;
    case SP_SLOT_VEC3:
        sp_lua_push_vec3(lua, slot->vec3);
        break;
    case SP_SLOT_XYZ:
        lua_pushnumber(lua, slot->vec3.x);
        lua_pushnumber(lua, slot->vec3.y);
        lua_pushnumber(lua, slot->vec3.z);
        return 3;
    case SP_SLOT_ENTITY:
        sp_lua_push_entity(lua, world, slot->entity);
        break;
    case SP_SLOT_ENTITIES:
        push_entities(lua, world, slot->entities);
        break;
    case SP_SLOT_POINTS:
        push_points(lua, slot->points);
        break;
    case SP_SLOT_VIEW:
        push_view(lua, world, slot->view);
        break;
    default:
        sp_lua_push_value(lua, &slot->value, NULL);
    }
    return 1;
}

static inline bool read_finite(lua_State *lua, int index, double *number)
{
    int is_number;
    *number = lua_tonumberx(lua, index, &is_number);
    return is_number && isfinite(*number);
}

/// The short way to read the commonest arguments, sound entities and numbers. Returns how many of Lua's it took;
/// 0 leaves this one to take_argument, which knows every form and words the errors.
static inline int take_plain(lua_State *lua, sp_slot_kind kind, int index, sp_slot *slot)
{
    if (kind == SP_SLOT_ENTITY) {
        slot->entity = sp_lua_to_entity(lua, index);
        return sp_entity_is_null(slot->entity) ? 0 : 1;
    }
    if (kind == SP_SLOT_XYZ) {
        bool are_finite = read_finite(lua, index, &slot->vec3.x) && read_finite(lua, index + 1, &slot->vec3.y) &&
                          read_finite(lua, index + 2, &slot->vec3.z);
        return are_finite ? 3 : 0;
    }
    return kind == SP_SLOT_NUMBER && read_finite(lua, index, &slot->number) ? 1 : 0;
}

__attribute__((noinline)) static void take_rest(invocation c, sp_slot *slot)
{
    for (c.top = lua_gettop(c.lua); c.param->name; c.param++) {
        take_argument(&c, slot++);
    }
}

static inline void take_arguments(lua_State *lua, const sp_function *function, sp_call *call)
{
    sp_slot *slot = call->in;
    int index = 1;
    for (const sp_param *param = function->params; param->name; param++, slot++) {
        int taken = take_plain(lua, param->kind, index, slot);
        if (taken == 0) {
            take_rest((invocation){lua, sp_scripts_of(lua), function, param, index, .call = call}, slot);
            return;
        }
        index += taken;
    }
}

__attribute__((noinline)) static int push_results(lua_State *lua, const sp_function *function, const sp_call *call)
{
    int count = 0;
    for (size_t i = 0; function->results[i].name; i++) {
        count += push_result(lua, call->world, function->results[i].kind, &call->out[i]);
    }
    return count;
}

static void settle_memory(lua_State *lua, const sp_function *function, const sp_call *call)
{
    sp_entity entity = function->results[0].kind == SP_SLOT_ENTITY ? call->out[0].entity : call->in[0].entity;
    bool names_component = function->params[1].kind == SP_SLOT_COMPONENT;
    sp_holdings_settle(lua, call->world, entity, names_component ? call->in[1].component : &sp_node_component);
}

static void settle_tree(lua_State *lua, sp_world *world, sp_entity root)
{
    for (sp_entity entity = root; !sp_entity_is_null(entity); entity = sp_node_next(world, root, entity)) {
        sp_holdings_settle(lua, world, entity, &sp_node_component);
        SP_EACH (const sp_component *const, component, &sp_world_registry(world)->components) {
            if (sp_has(world, entity, *component)) {
                sp_holdings_settle(lua, world, entity, *component);
            }
        }
    }
}

/// Its upvalue is the function's description. An error is raised only once the engine's call has returned.
static int call_described(lua_State *lua)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    const sp_function *function = lua_touserdata(lua, lua_upvalueindex(1));
    if (scripts->scratch.used > 0) {
        sp_arena_reset(&scripts->scratch);
    }
    // Filled in piece by piece: zeroing all of these would cost more than most calls.
    sp_error err;
    err.status = SP_OK;
    sp_call call;
    call.world = scripts->world;
    call.game = scripts->desc.game;
    call.arena = &scripts->scratch;
    call.err = &err;
    call.cost = function->cost;
    take_arguments(lua, function, &call);
    scripts->caller = lua;
    function->run(&call);
    if (err.status != SP_OK) {
        return luaL_error(lua, "%s: %s", function->name, err.message);
    }
    if (function->resizes) {
        settle_memory(lua, function, &call);
    }
    if (function->spawns) {
        settle_tree(lua, call.world, call.out[0].entity);
    }
    if (function->spawns || (function->resizes && function->results[0].kind == SP_SLOT_ENTITY)) {
        sp_missions_claim(scripts, call.world, call.out[0].entity);
    }
    sp_meter_burn(lua, call.cost);
    return function->results[0].name ? push_results(lua, function, &call) : 0;
}

void sp_binding_publish(lua_State *lua, const char *name)
{
    const char *dot = strchr(name, '.');
    lua_pushglobaltable(lua);
    if (dot) {
        luaL_getsubtable(lua, lua_gettop(lua),
                         sp_arena_strndup(&sp_scripts_of(lua)->scratch, name, (size_t)(dot - name)));
        lua_remove(lua, -2);
    }
    lua_insert(lua, -2);
    lua_setfield(lua, -2, dot ? dot + 1 : name);
    lua_pop(lua, 1);
}

void sp_bindings_open(lua_State *lua)
{
    SP_EACH (const sp_function *const, function, &sp_scripts_of(lua)->desc.registry->functions) {
        lua_pushlightuserdata(lua, (void *)*function);
        lua_pushcclosure(lua, call_described, 1);
        sp_binding_publish(lua, (*function)->name);
    }
}
