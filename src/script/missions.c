#include "script/missions.h"

#include "core/log.h"
#include "core/path.h"
#include "ecs/query.h"
#include "game/cutscene/cutscene.h"
#include "game/mission/mission.h"
#include "game/mission/trigger.h"
#include "script/native.h"
#include "script/native_names.h"
#include "script/source.h"
#include "script/story.h"
#include "script/tasks.h"
#include "script/values.h"

/// The name of `folder`/`name`.lua, which the caller frees; NULL if the project has no such file.
static char *find_file(const sp_scripts *scripts, const char *folder, const char *name)
{
    char *typed = sp_format("%s/%s%s", folder, name, sp_path_has_extension(name, ".lua") ? "" : ".lua");
    char *file = scripts->desc.root ? sp_path_in_project(typed) : NULL;
    char *path = file ? sp_path_join(scripts->desc.root, file) : NULL;
    if (path && sp_file_kind_of(path) != SP_FILE_REGULAR) {
        free(file);
        file = NULL;
    }
    free(path);
    free(typed);
    return file;
}

/// It is read afresh each time, so that a change to it counts from the next attempt.
static bool push_file(sp_scripts *scripts, sp_script *script)
{
    sp_source source;
    sp_source_read(&source, scripts->desc.root, script->name);
    bool ok = sp_source_compile(scripts, script, &source);
    sp_source_deinit(&source);
    return ok;
}

static bool is_named_in_c(const sp_scripts *scripts, const char *name)
{
    return scripts->desc.root && sp_native_quotes(scripts->desc.root, name);
}

static void start_mission(sp_scripts *scripts, const char *mission)
{
    char *file = find_file(scripts, "missions", mission);
    if (!file) {
        if (!is_named_in_c(scripts, mission)) {
            sp_log_warn("MISSION", "there is no missions/%s.lua, so only Mission.Pass or Fail ends it", mission);
        }
        return;
    }
    scripts->mission = sp_script_create(scripts, file);
    scripts->is_in_stage = false;
    free(file);
    if (push_file(scripts, scripts->mission)) {
        lua_rawgeti(scripts->lua, LUA_REGISTRYINDEX, scripts->run_mission);
        lua_insert(scripts->lua, -2);
        sp_task_start(scripts, 1, (sp_owner){.script = scripts->mission}, NULL);
    }
}

void sp_missions_drop_ended(sp_scripts *scripts)
{
    if (scripts->mission && sp_missions_of(scripts->desc.world)->phase != SP_MISSION_RUNNING) {
        scripts->mission->stopped = true;
        scripts->mission = NULL;
    }
}

void sp_missions_follow(sp_scripts *scripts)
{
    sp_world *world = scripts->desc.world;
    sp_missions_drop_ended(scripts);
    if (sp_missions_of(world)->phase == SP_MISSION_READY) {
        ((sp_missions *)sp_resource_modify(world, &sp_missions_resource))->phase = SP_MISSION_RUNNING;
        start_mission(scripts, sp_mission_get_active(world));
        sp_missions_drop_ended(scripts);
    }
    if (scripts->mission && scripts->mission->stopped) {
        sp_mission_fail(world, "The mission's script has an error.");
    }
}

static bool runs_mission(const sp_scripts *scripts)
{
    return scripts->mission && scripts->owner.script == scripts->mission;
}

void sp_missions_claim(sp_scripts *scripts, sp_world *world, sp_entity entity)
{
    if (runs_mission(scripts)) {
        sp_mission_claim(world, entity, scripts->is_in_stage);
    }
}

/// Pushes the global of that name, whatever it is, and returns whether it is a function.
static bool push_global(lua_State *lua, const char *name)
{
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    bool is_function = lua_rawget(lua, -2) == LUA_TFUNCTION;
    lua_remove(lua, -2);
    return is_function;
}

static void run_script(sp_scripts *scripts, sp_world *world, sp_triggering event)
{
    if (sp_native_call(world, event.script, sp_node_find(world, event.trigger))) {
        return;
    }
    char *file = find_file(scripts, "scripts", event.script);
    sp_script *script = sp_script_create(scripts, file ? file : event.script);
    if (file ? push_file(scripts, script) : push_global(scripts->lua, event.script)) {
        lua_pushinteger(scripts->lua, (lua_Integer)event.trigger);
        lua_pushinteger(scripts->lua, (lua_Integer)event.player);
        sp_task_start(scripts, 2, (sp_owner){.script = script}, NULL);
    } else if (!file) {
        lua_pop(scripts->lua, 1);
        sp_log_warn("MISSION", "a trigger has the ScriptName \"%s\", but there is no such script", event.script);
    }
    free(file);
}

/// The number of the first of a world's events that has not been looked at.
static const sp_resource cursor_resource = {.type = {.size = sizeof(uint64_t)}};

void sp_missions_run_triggered(sp_scripts *scripts, sp_world *world)
{
    uint64_t *cursor = sp_resource_modify(world, &cursor_resource);
    sp_event_span span = {*cursor, sp_events_next_number(world)};
    *cursor = span.end;
    sp_event_reader reader = sp_events_read(world, &sp_mission_triggered_event, span);
    for (const sp_triggering *event; (event = sp_event_next(&reader)) != NULL;) {
        if (!sp_is_empty(event->script)) {
            run_script(scripts, world, *event);
        }
    }
}

static bool has_mission(const sp_scripts *scripts, const char *mission)
{
    char *file = find_file(scripts, "missions", mission);
    bool is_found = file || is_named_in_c(scripts, mission);
    free(file);
    return is_found;
}

static bool has_script(sp_scripts *scripts, const char *name)
{
    char *file = find_file(scripts, "scripts", name);
    bool is_found = push_global(scripts->lua, name) || file || is_named_in_c(scripts, name);
    lua_pop(scripts->lua, 1);
    free(file);
    return is_found;
}

static bool check_mission(const sp_scripts *scripts, const char *mission, sp_error *err)
{
    return has_mission(scripts, mission) ||
           sp_fail(err, SP_ERR_NOT_FOUND, "the mission \"%.100s\" has no file missions/%.100s.lua", mission, mission);
}

static bool check_action(sp_scripts *scripts, sp_world *world, sp_entity entity, sp_error *err)
{
    const sp_mission_trigger *trigger = sp_get(world, entity, &sp_mission_trigger_component);
    const char *script = sp_or_empty(trigger->script);
    switch (trigger->action) {
    case SP_START_MISSION:
        return check_mission(scripts, sp_trigger_mission(trigger), err);
    case SP_TRIGGER_CUTSCENE:
        return sp_cutscene_find(world, trigger->cutscene, err) != NULL;
    case SP_RUN_SCRIPT:
        return has_script(scripts, script) ||
               sp_fail(err, SP_ERR_NOT_FOUND, "\"%.100s\" is no C script, file in scripts/ or global Lua function",
                       script);
    case SP_USE_DOOR:
        return sp_has(world, trigger->door ? sp_node_find(world, trigger->door) : entity, &sp_door_component) ||
               sp_fail(err, SP_ERR_NOT_FOUND, "its Door is no entity with a Door component");
    default:
        return !sp_is_empty(trigger->message) || sp_fail(err, SP_ERR_NOT_FOUND, "it has no Message");
    }
}

void sp_scripts_check_triggers(sp_scripts *scripts, sp_world *world, const char *name, sp_problems *problems)
{
    for (sp_query q = SP_QUERY(world, &sp_mission_trigger_component); scripts && sp_query_next(&q);) {
        const char *prerequisite = ((const sp_mission_trigger *)q.items[0])->prerequisite;
        const char *tag = sp_node_tag(world, q.entity);
        sp_error err;
        if (!check_action(scripts, world, q.entity, &err)) {
            sp_problems_warn(problems, "%s: the trigger \"%s\": %s", name, tag, err.message);
        }
        if (!sp_is_empty(prerequisite) && !check_mission(scripts, prerequisite, &err)) {
            sp_problems_warn(problems, "%s: the trigger \"%s\", Requires: %s", name, tag, err.message);
        }
    }
}

static int is_mission_code(lua_State *lua)
{
    lua_pushboolean(lua, runs_mission(sp_scripts_of(lua)));
    return 1;
}

static int drop_ended(lua_State *lua)
{
    sp_missions_drop_ended(sp_scripts_of(lua));
    return 0;
}

static int set_in_stage(lua_State *lua)
{
    sp_scripts_of(lua)->is_in_stage = lua_toboolean(lua, 1);
    return 0;
}

static int take_checkpoint(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    sp_lua_to_value(lua, 1); // It must be text that a file can hold.
    sp_value memory = sp_lua_to_value(lua, 2);
    sp_checkpoint_take(sp_scripts_of(lua)->world, name, &memory);
    return 0;
}

static int get_memory(lua_State *lua)
{
    const sp_value *memory = sp_missions_of(sp_scripts_of(lua)->world)->checkpoint.memory;
    sp_lua_push_value(lua, memory ? memory : &SP_NIL, NULL);
    return 1;
}

void sp_missions_push_own(lua_State *lua)
{
    static const luaL_Reg own[] = {
        {"is_mission_code", is_mission_code}, {"drop_ended", drop_ended}, {"set_in_stage", set_in_stage},
        {"take_checkpoint", take_checkpoint}, {"get_memory", get_memory}, {NULL, NULL},
    };
    lua_newtable(lua);
    luaL_setfuncs(lua, own, 0);
}
