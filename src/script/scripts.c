#include "script/runtime.h"

#include "core/log.h"
#include "scene/interiors.h"
#include "scene/kept.h"
#include "scene/scene_replace.h"
#include "script/components.h"
#include "script/events.h"
#include "script/files.h"
#include "script/memory.h"
#include "script/missions.h"
#include "script/sandbox.h"
#include "script/systems.h"
#include "script/tasks.h"

enum {
    MAIN_STACK_SIZE = 1000,
    TICKS_BETWEEN_PRUNINGS = 60,
};

static const sp_resource link_resource = {.type = {.size = sizeof(sp_scripts *)}, .is_shared = true};

sp_scripts *sp_scripts_of_world(const sp_world *world)
{
    sp_scripts *const *link = sp_resource_get(world, &link_resource);
    return link ? *link : NULL;
}

static int panic(lua_State *lua)
{
    sp_log_error("LUA", "a fault in the engine's own use of Lua: %s", lua_tostring(lua, -1));
    return 0;
}

sp_scripts *sp_scripts_create(const sp_scripts_desc *desc)
{
    sp_scripts *scripts = sp_new(sp_scripts);
    scripts->desc = *desc;
    scripts->world = desc->world;
    *(sp_scripts **)sp_resource_modify(desc->world, &link_resource) = scripts;
    scripts->lua = lua_newstate(sp_lua_allocate, scripts);
    *(sp_scripts **)lua_getextraspace(scripts->lua) = scripts;
    lua_atpanic(scripts->lua, panic);
    lua_checkstack(scripts->lua, MAIN_STACK_SIZE);
    sp_sandbox_open(scripts);
    sp_files_refresh(scripts);
    return scripts;
}

void sp_scripts_destroy(sp_scripts *scripts)
{
    if (!scripts) {
        return;
    }
    lua_close(scripts->lua);
    sp_tasks_deinit(scripts);
    sp_listeners_deinit(scripts);
    sp_components_deinit(scripts);
    sp_files_deinit(scripts);
    sp_array_deinit(&scripts->systems);
    sp_map_deinit(&scripts->shares);
    sp_slabs_deinit(&scripts->blocks);
    sp_arena_deinit(&scripts->scratch);
    sp_arena_deinit(&scripts->lasting);
    free(scripts);
}

void sp_scripts_start(sp_scripts *scripts)
{
    sp_missions_drop_ended(scripts);
    scripts->started = !scripts->desc.editing;
    sp_components_start(scripts);
}

void sp_scripts_update(sp_world *world, const sp_tick *tick)
{
    sp_scripts *scripts = sp_scripts_of_world(world);
    if (!scripts) {
        return;
    }
    if (world != sp_worlds_shown(world)) {
        sp_listeners_hear_engine(scripts, world);
        return;
    }
    if (scripts->started) {
        sp_components_start(scripts);
    }
    if (scripts->started && !sp_simulation_of(world)->stands_still) {
        sp_components_update(scripts, tick->dt);
    }
    sp_listeners_hear_engine(scripts, world); // Those sent between ticks, which this one will drop.
    sp_systems_update(scripts, tick);
}

void sp_scripts_finish_tick(sp_scripts *scripts)
{
    sp_missions_follow(scripts);
    SP_EACH_WORLD (world, scripts->desc.world) {
        sp_missions_run_triggered(scripts, world);
        sp_listeners_hear_engine(scripts, world);
    }
    sp_tasks_wake(scripts);
    sp_missions_follow(scripts);
    if (sp_simulation_of(scripts->desc.world)->tick % TICKS_BETWEEN_PRUNINGS == 0) {
        sp_listeners_prune(scripts);
    }
}

void sp_scripts_forget_handles(sp_scripts *scripts)
{
    scripts->moves++;
    scripts->world = scripts->desc.world;
    scripts->recent_id = 0;
    scripts->recent_entity = SP_NO_ENTITY;
}

void sp_scripts_abandon_world(sp_scripts *scripts, sp_world *world)
{
    sp_components_stop(scripts, world);
    sp_scene_clear(world); // Refunds what scripts were charged for.
    sp_scripts_forget_handles(scripts);
}

/// Lets components that have only just been defined take the values that the scene has for them.
static void claim_kept_values(sp_scripts *scripts)
{
    SP_EACH_WORLD (world, scripts->desc.world) {
        const char *source = sp_interior_of(world)->source;
        sp_error err;
        if (!sp_kept_claim(world, source ? source : scripts->desc.scene, NULL, &err)) {
            sp_log_error("LUA", "%s", err.message);
        }
    }
}

int sp_scripts_reload(sp_scripts *scripts)
{
    int changed = sp_files_refresh(scripts);
    if (changed > 0) {
        claim_kept_values(scripts);
        sp_components_start(scripts);
    }
    return changed;
}

void sp_scripts_run_main(sp_scripts *scripts, const char *path)
{
    if (scripts->main) {
        scripts->main->stopped = true;
    }
    scripts->main = sp_script_create(scripts, path);
    scripts->main_returned = false;
    sp_source source;
    sp_source_read(&source, NULL, path);
    if (sp_source_compile(scripts, scripts->main, &source)) {
        sp_task_start(scripts, 0, (sp_owner){.script = scripts->main}, &scripts->main_returned);
    }
    sp_source_deinit(&source);
    if (scripts->main->components.count > 0) {
        claim_kept_values(scripts);
    }
}

sp_script_state sp_scripts_main_state(const sp_scripts *scripts)
{
    if (!scripts->main) {
        return SP_SCRIPT_ABSENT;
    }
    if (scripts->main->stopped) {
        return SP_SCRIPT_FAILED;
    }
    return scripts->main_returned ? SP_SCRIPT_RETURNED : SP_SCRIPT_RUNNING;
}

bool sp_scripts_run_to_end(sp_scripts *scripts, const char *path, sp_error *err)
{
    scripts->first_error = NULL;
    sp_scripts_run_main(scripts, path);
    sp_script_state state = sp_scripts_main_state(scripts);
    scripts->main->stopped = true;
    if (state == SP_SCRIPT_RUNNING) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "%s: this script may not wait", path);
    }
    return state == SP_SCRIPT_RETURNED || sp_fail(err, SP_ERR_SYNTAX, "%s", sp_or_empty(scripts->first_error));
}

const char *sp_scripts_file_of(const sp_component *component)
{
    return component->on_remove == sp_instance_remove ? ((const sp_lua_component *)component)->script->name : NULL;
}

bool sp_scripts_run_in_editor(const sp_scripts *scripts)
{
    SP_EACH (sp_lua_system *const, system, &scripts->systems) {
        if ((*system)->in_editor && !(*system)->script->stopped) {
            return true;
        }
    }
    return false;
}

const char *sp_scripts_first_error(const sp_scripts *scripts)
{
    return scripts->first_error;
}
