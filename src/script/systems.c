#include "script/systems.h"

#include "canvas/drawing.h"
#include "ecs/worlds.h"
#include "script/meter.h"
#include "script/spec.h"

#include <string.h>

enum {
    MAX_SYSTEMS = 1000,
    DEFAULT_PRIORITY = 50,
    DEFINITION_COST = 10000,
};

static bool runs_before(const sp_lua_system *a, const sp_lua_system *b)
{
    return a->priority != b->priority ? a->priority < b->priority : strcmp(a->name, b->name) < 0;
}

static void put_in_force(sp_scripts *scripts, sp_lua_system *system)
{
    sp_array_push(&scripts->systems, system);
    sp_lua_system **systems = scripts->systems.items;
    for (size_t i = scripts->systems.count - 1; i > 0 && runs_before(system, systems[i - 1]); i--) {
        systems[i] = systems[i - 1];
        systems[i - 1] = system;
    }
}

void sp_systems_replace(sp_scripts *scripts, const sp_script *old, const sp_script *fresh)
{
    for (size_t i = scripts->systems.count; i-- > 0;) {
        if (scripts->systems.items[i]->script == old) {
            sp_array_erase(&scripts->systems, i, 1);
        }
    }
    for (size_t i = 0; fresh && i < fresh->systems.count; i++) {
        put_in_force(scripts, fresh->systems.items[i]);
    }
}

static void update_system(sp_scripts *scripts, const sp_lua_system *system, const sp_tick *tick)
{
    SP_PROFILE_SCOPE(tick->profiler, system->title);
    lua_rawgeti(scripts->lua, LUA_REGISTRYINDEX, system->on_update);
    lua_pushnumber(scripts->lua, tick->dt);
    sp_drawing_set_source(sp_worlds_shown(scripts->world), system->while_paused ? SP_DRAWN_ALWAYS : SP_DRAWN_IN_PLAY);
    if (sp_run_call(scripts, 1, (sp_owner){.script = system->script})) {
        lua_pop(scripts->lua, 1);
    }
    sp_drawing_set_source(sp_worlds_shown(scripts->world), SP_DRAWN_IN_PLAY);
}

void sp_systems_update(sp_scripts *scripts, const sp_tick *tick)
{
    // One that is registered meanwhile shifts the others along, so the next is found by its order.
    const sp_lua_system *last = NULL;
    for (size_t i = 0; i < scripts->systems.count; i++) {
        const sp_lua_system *system = scripts->systems.items[i];
        if (last && !runs_before(last, system)) {
            continue;
        }
        last = system;
        bool plays =
            system->in_runtime && (system->while_paused || !sp_simulation_of(scripts->desc.world)->stands_still);
        if ((scripts->desc.editing ? system->in_editor : plays) &&
            sp_callback_resolve(scripts, system->script, system->on_update)) {
            update_system(scripts, system, tick);
        }
    }
}

void sp_systems_describe(const sp_scripts *scripts, sp_text *text)
{
    if (scripts->systems.count > 0) {
        sp_text_append(text, "\n## The project's systems\n\nIn the order in which they run.\n");
    }
    SP_EACH (sp_lua_system *const, each, &scripts->systems) {
        const sp_lua_system *system = *each;
        sp_text_printf(text, "\n### %s\n\nPriority %g, in `%s`.", system->title, system->priority,
                       system->script->name);
        sp_text_printf(text, "%s%s\n", sp_is_empty(system->description) ? "" : " ", sp_or_empty(system->description));
    }
}

static void check_name_is_free(lua_State *lua, sp_script *script, const char *name)
{
    SP_EACH (sp_lua_system *const, own, &script->systems) {
        if (strcmp((*own)->name, name) == 0) {
            luaL_error(lua, "RegisterSystem: this file has registered %s already", name);
        }
    }
    SP_EACH (sp_lua_system *const, other, &sp_scripts_of(lua)->systems) {
        const char *holder = (*other)->script->name;
        if (strcmp((*other)->name, name) == 0 && (!script->on_trial || strcmp(holder, script->name) != 0)) {
            script->clashed = true;
            luaL_error(lua, "RegisterSystem: %s has a system called %s already", holder, name);
        }
    }
}

static int register_system(lua_State *lua)
{
    static const char *const keys[] = {"name",         "displayName", "priority",
                                       "runInRuntime", "runInEditor", "runWhilePaused",
                                       "onUpdate",     "description", NULL};
    luaL_checktype(lua, 1, LUA_TTABLE);
    sp_meter_burn(lua, DEFINITION_COST);
    sp_scripts *scripts = sp_scripts_of(lua);
    if (scripts->systems.count + scripts->owner.script->systems.count >= MAX_SYSTEMS) {
        return luaL_error(lua, "RegisterSystem: there are too many; the limit is %d", MAX_SYSTEMS);
    }
    sp_spec spec = {lua, 1, "RegisterSystem", &scripts->lasting};
    sp_spec_check_keys(&spec, keys);
    sp_lua_system *system = sp_arena_alloc(&scripts->lasting, sizeof *system);
    *system = (sp_lua_system){.priority = DEFAULT_PRIORITY, .in_runtime = true, .script = scripts->owner.script};
    system->name = sp_spec_name(&spec);
    system->title = sp_spec_text(&spec, "displayName");
    system->title = sp_is_empty(system->title) ? system->name : system->title;
    system->description = sp_spec_text(&spec, "description");
    sp_spec_number(&spec, "priority", &system->priority);
    sp_spec_bool(&spec, "runInRuntime", &system->in_runtime);
    sp_spec_bool(&spec, "runInEditor", &system->in_editor);
    sp_spec_bool(&spec, "runWhilePaused", &system->while_paused);
    system->on_update = sp_callback_take(lua, 1, "onUpdate");
    if (system->on_update == LUA_NOREF) {
        return luaL_error(lua, "RegisterSystem: %s has no onUpdate", system->name);
    }
    check_name_is_free(lua, system->script, system->name);
    sp_array_push(&system->script->systems, system);
    if (!system->script->on_trial) {
        put_in_force(scripts, system);
    }
    return 0;
}

const sp_lua_function sp_system_functions[] = {
    {{.name = "RegisterSystem",
      .doc = "Defines a function that runs once every tick, after the components' onUpdate.",
      .params = {{"definition", SP_SLOT_SCRIPT, .type = "SystemDefinition"}}},
     register_system},
    {{0}, NULL},
};
