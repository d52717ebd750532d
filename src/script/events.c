#include "script/events.h"

#include "core/hash.h"
#include "reflect/set.h"
#include "script/meter.h"
#include "script/tasks.h"
#include "script/values.h"

#include <string.h>

enum {
    MAX_LISTENERS = 1000000,
    MAX_DOUBTS = 100,
    ENGINE_EVENT_COST = 100,
};

typedef struct sp_listener {
    lua_Integer number; ///< They are listed in its order.
    int callback;       ///< LUA_NOREF once cancelled.
    sp_owner owner;
    char name[];
} sp_listener;

/// Pops the payload from the main stack. Listeners that are added meanwhile hear only later events.
static void deliver(sp_scripts *scripts, const char *name)
{
    lua_State *lua = scripts->lua;
    for (size_t i = 0, count = scripts->listeners.count; i < count; i++) {
        const sp_listener *listener = scripts->listeners.items[i];
        if (listener->callback == LUA_NOREF || strcmp(listener->name, name) != 0) {
            continue;
        }
        sp_owner owner = listener->owner;
        sp_owner_renew(scripts, &owner);
        if (owner.script) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, listener->callback);
            lua_pushvalue(lua, -2);
            sp_task_start(scripts, 1, owner, NULL);
        }
    }
    lua_pop(lua, 1);
}

/// Takes the oldest event that any of the readers has left, and returns which reader that was; `count` if none.
static size_t take_oldest(sp_event_reader *readers, size_t count, const void **event)
{
    size_t oldest = count;
    sp_event_reader after = {0};
    for (size_t i = 0; i < count; i++) {
        sp_event_reader ahead = readers[i];
        const void *next = sp_event_next(&ahead);
        if (next && (oldest == count || ahead.number < after.number)) {
            oldest = i;
            after = ahead;
            *event = next;
        }
    }
    if (oldest < count) {
        readers[oldest] = after;
    }
    return oldest;
}

/// The number of the first of a world's events that the listeners have not heard.
static const sp_resource heard_resource = {.type = {.size = sizeof(uint64_t)}};

void sp_listeners_hear_engine(sp_scripts *scripts, sp_world *world)
{
    uint64_t *heard = sp_resource_modify(world, &heard_resource);
    const sp_registry *registry = scripts->desc.registry;
    sp_event_span span = {*heard, sp_events_next_number(world)};
    *heard = span.end;
    if (span.first == span.end || scripts->listeners.count == 0) {
        return;
    }
    size_t count = registry->events.count;
    sp_event_reader *readers = sp_alloc(count, sizeof *readers);
    for (size_t i = 0; i < count; i++) {
        readers[i] = sp_events_read(world, registry->events.items[i], span);
    }
    const void *event = NULL;
    for (size_t i; (i = take_oldest(readers, count, &event)) < count;) {
        sp_lua_push_object(scripts->lua, registry->events.items[i], event);
        deliver(scripts, registry->events.items[i]->name);
    }
    free(readers);
}

static void cancel(sp_scripts *scripts, sp_listener *listener)
{
    luaL_unref(scripts->lua, LUA_REGISTRYINDEX, listener->callback);
    listener->callback = LUA_NOREF;
}

void sp_listeners_prune(sp_scripts *scripts)
{
    size_t kept = 0;
    SP_EACH (sp_listener *, listener, &scripts->listeners) {
        if ((*listener)->callback != LUA_NOREF && !sp_owner_is_gone(scripts, &(*listener)->owner)) {
            scripts->listeners.items[kept++] = *listener;
        } else {
            cancel(scripts, *listener);
            free(*listener);
        }
    }
    scripts->listeners.count = kept;
}

void sp_listeners_deinit(sp_scripts *scripts)
{
    SP_EACH (sp_listener *, listener, &scripts->listeners) {
        free(*listener);
    }
    sp_array_deinit(&scripts->listeners);
    sp_map_deinit(&scripts->doubted_names);
}

static int compare_with_listener(const void *number, const void *listener)
{
    lua_Integer other = (*(sp_listener *const *)listener)->number;
    return (*(const lua_Integer *)number > other) - (*(const lua_Integer *)number < other);
}

static int cancel_by_number(lua_State *lua)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    lua_Integer number = lua_tointeger(lua, lua_upvalueindex(1));
    sp_listener **found = scripts->listeners.count == 0
                              ? NULL
                              : bsearch(&number, scripts->listeners.items, scripts->listeners.count, sizeof *found,
                                        compare_with_listener);
    if (found) {
        cancel(scripts, *found);
    }
    return 0;
}

/// Only a warning, and once for each name, since a game's own event may be called anything.
static void doubt_near_miss(lua_State *lua, const char *name)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    uint64_t key = sp_hash_text(name) | 1;
    if (sp_map_find(&scripts->doubted_names, key) || sp_registry_find_event(scripts->desc.registry, name)) {
        return;
    }
    SP_EACH (const sp_type *const, event, &scripts->desc.registry->events) {
        if (sp_is_misspelling(name, (*event)->name) && scripts->doubted_names.count < MAX_DOUBTS) {
            sp_map_put(&scripts->doubted_names, key, 1);
            sp_script_warn(lua, lua_pushfstring(lua, "Events.On: the engine has no event \"%s\"; did you mean %s?",
                                                name, (*event)->name));
            lua_pop(lua, 1);
            return;
        }
    }
}

static int listen(lua_State *lua)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    size_t length = 0;
    const char *name = luaL_checklstring(lua, 1, &length);
    luaL_argcheck(lua, length <= 200, 1, "the name is too long");
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    if (scripts->listeners.count >= MAX_LISTENERS) {
        return luaL_error(lua, "too many listeners; the limit is %d", MAX_LISTENERS);
    }
    doubt_near_miss(lua, name);
    lua_Integer number = ++scripts->listeners_made;
    lua_createtable(lua, 0, 1);
    lua_pushinteger(lua, number);
    lua_pushcclosure(lua, cancel_by_number, 1);
    lua_setfield(lua, -2, "Cancel");
    lua_pushvalue(lua, 2);
    int callback = luaL_ref(lua, LUA_REGISTRYINDEX);

    sp_listener *listener = sp_alloc(1, sizeof *listener + length + 1);
    *listener = (sp_listener){.number = number, .callback = callback, .owner = scripts->owner};
    memcpy(listener->name, name, length);
    sp_array_push(&scripts->listeners, listener);
    return 1;
}

static int stop_listening(lua_State *lua)
{
    bool is_listener = lua_istable(lua, 1) && lua_getfield(lua, 1, "Cancel") == LUA_TFUNCTION;
    luaL_argexpected(lua, is_listener, 1, "listener from Events.On");
    lua_call(lua, 0, 0);
    return 0;
}

/// An event belongs to the world of the entities that it names.
static void follow_entity(void *world, const sp_field *top, const sp_field *leaf, const void *id)
{
    (void)top, (void)leaf;
    sp_node_find_anywhere((sp_world **)world, *(const sp_id *)id);
}

static int emit_to_engine(lua_State *lua, const sp_type *type)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    sp_meter_burn(lua, ENGINE_EVENT_COST);
    sp_arena_reset(&scripts->scratch);
    sp_value fields = lua_isnil(lua, 2) ? SP_EMPTY_TABLE : sp_lua_to_value(lua, 2);
    void *event = sp_arena_alloc(&scripts->scratch, type->size);
    sp_object_init(type, event, NULL);
    sp_error err;
    bool ok = sp_object_set(type, event, &fields, &(sp_place){.key = type->name}, NULL, &err);
    if (ok) {
        sp_world *world = scripts->world;
        sp_object_visit(type, event, SP_KIND_ENTITY, follow_entity, (void *)&world);
        sp_event_emit(world, type, event);
    }
    sp_object_deinit(type, event);
    return ok ? 0 : luaL_error(lua, "Events.Emit: %s", err.message);
}

static int emit(lua_State *lua)
{
    sp_scripts *scripts = sp_scripts_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    lua_settop(lua, 2);
    const sp_type *type = sp_registry_find_event(scripts->desc.registry, name);
    if (type) {
        return emit_to_engine(lua, type);
    }
    scripts->caller = lua;
    lua_xmove(lua, scripts->lua, 1);
    deliver(scripts, name);
    sp_meter_burn(lua, scripts->listeners.count);
    return 0;
}

const sp_lua_function sp_event_functions[] = {
    {{.name = "Events.On",
      .doc = "Calls `callback`, which can wait, for each event of that name: a script's own, or one of the engine's.",
      .params = {{"name", SP_SLOT_TEXT}, {"callback", SP_SLOT_SCRIPT, .type = "fun(data: any)"}},
      .results = {{"listener", SP_SLOT_SCRIPT, .type = "Listener"}}},
     listen},
    {{.name = "Events.Off",
      .doc = "Cancels a listener, as `listener:Cancel()` does.",
      .params = {{"listener", SP_SLOT_SCRIPT, .type = "Listener"}}},
     stop_listening},
    {{.name = "Events.Emit",
      .doc = "Calls the event's listeners at once, in the order in which they were added. One of the engine's events "
             "is checked and queued for the next tick instead.",
      .params = {{"name", SP_SLOT_TEXT}, {"data", SP_SLOT_SCRIPT, .optional = true, .type = "any"}}},
     emit},
    {{0}, NULL},
};
