/// The inside of a game's Lua, for the files of script/ alone.
///
/// The engine's own calls into Lua's API are never refused memory and never run metamethods, so they cannot raise.
/// Whatever can raise runs in a thread of its own, through script/run.h.
#pragma once

#include "core/file.h"
#include "core/map.h"
#include "core/slabs.h"
#include "script/scripts.h"

#include <lauxlib.h>
#include <lua.h>

/// One loading of one file. It lasts as long as the runtime, so that whatever it made can ask whether it has stopped.
typedef struct sp_script {
    const char *name;
    bool stopped;    ///< By an error, or because the file was loaded anew.
    size_t memory;   ///< In Lua.
    size_t holdings; ///< In the world; see script/holdings.h.
    SP_ARRAY(struct sp_lua_component *) components;
    SP_ARRAY(struct sp_lua_system *) systems;
    bool on_trial; ///< It is loading in place of an older one, so what it registers waits until it has succeeded.
    bool clashed;  ///< It asked for a name that another file holds.
} sp_script;

/// Whom running code, a listener or a coroutine belongs to, and stops with: a script, or, for what onAdd starts,
/// one entity's component.
typedef struct sp_owner {
    sp_script *script;
    struct sp_lua_component *component;
    sp_id entity;
    sp_world *world; ///< Where its code acts; NULL for the world that is shown. sp_owner_renew keeps it valid.
    uint32_t serial; ///< Tells the entity's component from a later one.
} sp_owner;

typedef struct sp_script_file {
    char *name; ///< From the project's folder.
    bool is_module;
    uint64_t hash;   ///< Of the contents when they were last tried.
    sp_script *live; ///< The last loading that succeeded, or the first; NULL before that.
    bool stale;      ///< A module that the next require must load again.
    bool broken;     ///< A module whose present contents fail.
    bool awaited;    ///< A module that was looked for here and not found.
    bool clashed;    ///< It failed for a name that another file holds.
    bool loading;
    int result; ///< A reference to what a module returned.
} sp_script_file;

struct sp_scripts {
    sp_scripts_desc desc;
    sp_world *world; ///< That of the code that is running: what calls with no entity act on.
    uint32_t moves;  ///< Counts the times that entities or worlds have gone, so that views look theirs up again.
    lua_State *lua;
    sp_slabs blocks; ///< Lua's memory.
    sp_map shares;   ///< See script/memory.c.
    sp_arena lasting;
    sp_arena scratch; ///< Reset by each call from Lua.
    uint64_t next_serial;

    // script/run.h
    sp_owner owner; ///< Of the code that is running; its script is NULL when none is.
    int64_t fuel;
    int full_fuel; ///< What each run starts with: SP_SCRIPT_FUEL, unless a test of running out has lowered it.
    int depth;
    lua_State *caller; ///< The thread that last called the engine, so that Lua can count the whole C stack.
    char *first_error;

    SP_ARRAY(sp_script *) scripts;
    SP_ARRAY(sp_script_file *) files;
    sp_script *main;
    bool main_returned;
    bool started;

    SP_ARRAY(struct sp_lua_component *) definitions; ///< Every one ever made.
    SP_ARRAY(struct sp_lua_component *) components;  ///< Those in force.
    SP_ARRAY(struct sp_lua_system *) systems;        ///< Those in force, in running order.
    uint32_t instances_made;
    sp_id leaving; ///< Whose onRemove is running.
    sp_id
        recent_id; ///< Spares a look-up for the entity of `world` that is being updated, while that has its component.
    sp_entity recent_entity;

    SP_ARRAY(struct sp_task *) tasks;
    sp_map tasks_by_thread; ///< From address to address.
    struct sp_task *running_task;
    double clock_shift; ///< By how many seconds loading saves has moved the game's clock.
    SP_ARRAY(struct sp_listener *) listeners;
    lua_Integer listeners_made;
    sp_map doubted_names; ///< The hashes of the events' names that have been warned of.

    // script/missions.h
    sp_script *mission; ///< The active mission's, for this attempt; or NULL.
    bool is_in_stage;

    // References into Lua's registry.
    int to_string, vector_meta, bound_vector_meta, bound_color_meta;
    int run_mission, pack_kept, unpack_kept;
};

static inline sp_scripts *sp_scripts_of(lua_State *lua)
{
    return *(sp_scripts **)lua_getextraspace(lua);
}

/// Drops every remembered handle, once entities have changed worlds or a world is to go. No script may be running.
void sp_scripts_forget_handles(sp_scripts *scripts);

/// NULL in a world that has none.
sp_scripts *sp_scripts_of_world(const sp_world *world);

/// A function that only Lua has.
typedef struct sp_lua_function {
    sp_function about;
    lua_CFunction run; ///< NULL if it is written in Lua.
} sp_lua_function;

/// Each list ends with a zeroed row.
extern const sp_lua_function sp_definition_functions[];
extern const sp_lua_function sp_system_functions[];
extern const sp_lua_function sp_task_functions[];
extern const sp_lua_function sp_event_functions[];
extern const sp_lua_function sp_module_functions[];
extern const sp_lua_function sp_math_functions[];
extern const sp_lua_function sp_story_functions[];
