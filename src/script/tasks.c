#include "script/tasks.h"

#include "script/meter.h"
#include "script/story.h"

#include <limits.h>

enum {
    MAX_TASKS = 1000000,
};

/// Game time is a sum of sixtieths, which falls a hair short of the whole seconds.
#define TIME_TOLERANCE 1e-6

typedef struct sp_task {
    lua_State *thread;
    bool cancelled;
    bool outlasts_pause; ///< It began during this pause, or brought it about, and so goes on counting ticks.
    int reference;
    sp_owner owner;
    bool *returned;
    int wake_tick;
    double wake_seconds;
} sp_task;

static sp_run_result resume(sp_scripts *scripts, sp_task *task, int argument_count)
{
    // A bare coroutine.yield waits for one tick.
    task->wake_tick = sp_simulation_of(scripts->desc.world)->tick + 1;
    task->wake_seconds = 0;
    sp_task *outer = scripts->running_task;
    scripts->running_task = task;
    bool was_paused = sp_simulation_is_paused(scripts->desc.world);
    sp_run_result result = sp_run_resume(scripts, task->thread, argument_count, task->owner);
    task->outlasts_pause = sp_simulation_is_paused(scripts->desc.world) && (task->outlasts_pause || !was_paused);
    scripts->running_task = outer;
    if (result == SP_RUN_RETURNED && task->returned) {
        *task->returned = true;
    }
    return result;
}

/// Pops a new thread from the main stack, and runs it until it first waits.
static sp_run_result start_thread(sp_scripts *scripts, int argument_count, sp_owner owner, bool *returned)
{
    sp_task task = {.thread = lua_tothread(scripts->lua, -1), .owner = owner, .outlasts_pause = true};
    task.returned = returned;
    sp_run_result result = resume(scripts, &task, argument_count);
    if (result == SP_RUN_WAITING && scripts->tasks.count >= MAX_TASKS) {
        sp_script_fail(scripts, owner.script, "%s: too many coroutines are waiting; the limit is %d",
                       owner.script->name, MAX_TASKS);
        result = SP_RUN_FAILED;
    }
    if (result != SP_RUN_WAITING) {
        lua_pop(scripts->lua, 1);
        return result;
    }
    sp_owner outer = scripts->owner;
    scripts->owner = (sp_owner){0};
    task.reference = luaL_ref(scripts->lua, LUA_REGISTRYINDEX);
    scripts->owner = outer;
    sp_task *kept = sp_new(sp_task);
    *kept = task;
    sp_array_push(&scripts->tasks, kept);
    sp_map_put(&scripts->tasks_by_thread, (uintptr_t)task.thread, (uintptr_t)kept);
    return result;
}

sp_run_result sp_task_start(sp_scripts *scripts, int argument_count, sp_owner owner, bool *returned)
{
    sp_run_new_thread(scripts, argument_count + 1);
    return start_thread(scripts, argument_count, owner, returned);
}

/// Returns whether the task is still waiting.
static bool wake_if_due(sp_scripts *scripts, sp_task *task, const sp_simulation *now)
{
    task->outlasts_pause = task->outlasts_pause && (now->stands_still || sp_simulation_is_paused(scripts->desc.world));
    if (now->stands_still && !task->outlasts_pause && task->owner.script != scripts->main) {
        task->wake_tick++;
    }
    bool is_due = now->tick >= task->wake_tick && now->seconds >= task->wake_seconds - TIME_TOLERANCE;
    if (!is_due && task->owner.component) {
        return true; // Asking after its owner costs a look-up, so that waits too.
    }
    sp_owner owner = task->owner;
    if (!is_due || !sp_owner_renew(scripts, &owner)) {
        return !sp_owner_is_gone(scripts, &task->owner);
    }
    task->owner = owner;
    // A script that was handed the coroutine may have run it to its end itself.
    return lua_status(task->thread) == LUA_YIELD && resume(scripts, task, 0) == SP_RUN_WAITING;
}

void sp_tasks_wake(sp_scripts *scripts)
{
    const sp_simulation *now = sp_simulation_of(scripts->desc.world);
    size_t kept = 0;
    for (size_t i = 0; i < scripts->tasks.count; i++) { // Those that start meanwhile are not due, and are kept.
        sp_task *task = scripts->tasks.items[i];
        if (!task->cancelled && wake_if_due(scripts, task, now)) {
            scripts->tasks.items[kept++] = task;
        } else {
            luaL_unref(scripts->lua, LUA_REGISTRYINDEX, task->reference);
            sp_map_remove(&scripts->tasks_by_thread, (uintptr_t)task->thread);
            free(task);
        }
    }
    scripts->tasks.count = kept;
}

void sp_scripts_put_off_waits(sp_scripts *scripts, int ticks, double seconds)
{
    SP_EACH (sp_task *, task, &scripts->tasks) {
        (*task)->wake_tick += ticks;
        (*task)->wake_seconds += seconds;
    }
    scripts->clock_shift += seconds;
}

int sp_lua_steady_seconds(lua_State *lua)
{
    const sp_scripts *scripts = sp_scripts_of(lua);
    lua_pushnumber(lua, sp_simulation_of(scripts->desc.world)->seconds - scripts->clock_shift);
    return 1;
}

void sp_tasks_deinit(sp_scripts *scripts)
{
    SP_EACH (sp_task *, task, &scripts->tasks) {
        free(*task);
    }
    sp_array_deinit(&scripts->tasks);
    sp_map_deinit(&scripts->tasks_by_thread);
}

static sp_task *task_that_can_wait(lua_State *lua)
{
    sp_task *task = sp_scripts_of(lua)->running_task;
    if (!task || task->thread != lua || !lua_isyieldable(lua)) {
        luaL_error(lua, "cannot wait here: only a coroutine that the engine runs can; start one with Spawn");
    }
    return task;
}

static int wait_seconds(lua_State *lua)
{
    double seconds = luaL_checknumber(lua, 1);
    luaL_argcheck(lua, seconds >= 0, 1, "seconds must be 0 or more");
    task_that_can_wait(lua)->wake_seconds = sp_simulation_of(sp_scripts_of(lua)->desc.world)->seconds + seconds;
    return lua_yield(lua, 0);
}

static int wait_ticks(lua_State *lua)
{
    lua_Integer ticks = luaL_optinteger(lua, 1, 1);
    luaL_argcheck(lua, ticks >= 0 && ticks <= INT_MAX / 2, 1, "ticks must be from 0 to a billion");
    task_that_can_wait(lua)->wake_tick = sp_simulation_of(sp_scripts_of(lua)->desc.world)->tick + (int)ticks;
    return ticks > 0 ? lua_yield(lua, 0) : 0;
}

/// Its upvalue is the thread, whose address no other can have while that is held.
static int cancel(lua_State *lua)
{
    const lua_State *thread = lua_tothread(lua, lua_upvalueindex(1));
    const uint64_t *task = sp_map_find(&sp_scripts_of(lua)->tasks_by_thread, (uintptr_t)thread);
    if (task) {
        ((sp_task *)(uintptr_t)*task)->cancelled = true; // NOLINT(performance-no-int-to-ptr)
    }
    return 0;
}

static int spawn(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    sp_scripts *scripts = sp_scripts_of(lua);
    int count = lua_gettop(lua);
    luaL_argcheck(lua, lua_checkstack(scripts->lua, count + LUA_MINSTACK), count, "too many arguments");
    scripts->caller = lua;
    lua_xmove(lua, scripts->lua, count);
    sp_run_new_thread(scripts, count);
    lua_pushvalue(scripts->lua, -1);
    lua_xmove(scripts->lua, lua, 1);
    start_thread(scripts, count - 1, scripts->owner, NULL);
    sp_meter_burn(lua, 0);
    lua_createtable(lua, 0, 1);
    lua_insert(lua, -2);
    lua_pushcclosure(lua, cancel, 1);
    lua_setfield(lua, -2, "Cancel");
    return 1;
}

const sp_lua_function sp_task_functions[] = {
    {{.name = "Spawn",
      .doc = "Runs a function as a coroutine that can wait. It starts at once, and is given the other arguments. "
             "After `task:Cancel()` it never wakes again.",
      .params = {{"body", SP_SLOT_SCRIPT, .type = "function"}, {"...", SP_SLOT_SCRIPT, .type = "any"}},
      .results = {{"task", SP_SLOT_SCRIPT, .type = "Task"}}},
     spawn},
    {{.name = "Wait",
      .doc = "Pauses the coroutine for some game time, and for one tick at least.",
      .params = {{"seconds", SP_SLOT_NUMBER}}},
     wait_seconds},
    {{.name = "WaitTicks",
      .doc = "Pauses the coroutine until that many more ticks have finished; one, if no count is given.",
      .params = {{"ticks", SP_SLOT_INT, .optional = true}}},
     wait_ticks},
    {{.name = "WaitUntil",
      .doc = "Asks `condition` now and after each tick. True once it holds; false if `timeout` seconds pass first.",
      .params = {{"condition", SP_SLOT_SCRIPT, .type = "fun(): any"}, {"timeout", SP_SLOT_NUMBER, .optional = true}},
      .results = {{"met", SP_SLOT_BOOL}}},
     NULL},
    {{0}, NULL},
};
