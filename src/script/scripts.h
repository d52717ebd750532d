/// A game's Lua: the pipeline's components and systems, its modules, and one main script (docs/scripting.md).
#pragma once

#include "core/problems.h"
#include "ecs/function.h"
#include "ecs/schedule.h"

typedef struct sp_scripts sp_scripts;

/// All of it is borrowed.
typedef struct sp_scripts_desc {
    sp_world *world;       ///< The exterior. The scripts serve its interiors too.
    sp_registry *registry; ///< The world's. Scripts add components to it, and can call all of its functions.
    struct sp_game *game;  ///< Handed on to those functions.
    const char *root;      ///< The project's folder; with none there are no files to load.
    const char *scene;     ///< Stands for the scene in messages.
    bool editing;          ///< Only systems with runInEditor run.
    sp_problems *problems; ///< Takes the scripts' errors in place of the log; or NULL.
} sp_scripts_desc;

/// Runs the top level of every file in the pipeline. One that fails is reported, and stops no other.
sp_scripts *sp_scripts_create(const sp_scripts_desc *desc);

/// The world must go first, since it holds components that the scripts describe.
void sp_scripts_destroy(sp_scripts *scripts);

/// Calls onAdd for the components that have not had it.
void sp_scripts_start(sp_scripts *scripts);

/// A system: each Lua component's onUpdate, then the Lua systems. All of that runs in the turn of the world that is
/// shown, for every world. It does nothing in a world with no scripts.
void sp_scripts_update(sp_world *world, const sp_tick *tick);

/// After a tick: hands its events to listeners, and wakes the coroutines whose wait is over.
void sp_scripts_finish_tick(sp_scripts *scripts);

/// Call it just before destroying an interior. What is left in it loses its Lua components, with no onRemove.
void sp_scripts_abandon_world(sp_scripts *scripts, sp_world *world);

/// Takes in files that were changed, added or deleted, and returns how many there were.
int sp_scripts_reload(sp_scripts *scripts);

typedef enum sp_script_state {
    SP_SCRIPT_ABSENT,
    SP_SCRIPT_RUNNING,
    SP_SCRIPT_RETURNED,
    SP_SCRIPT_FAILED,
} sp_script_state;

/// Starts a file, which may lie anywhere, as the main coroutine, in place of any before. It runs until it first waits.
void sp_scripts_run_main(sp_scripts *scripts, const char *path);
sp_script_state sp_scripts_main_state(const sp_scripts *scripts);

/// Runs a file as the main script, which must end without waiting. Its own error is logged too.
bool sp_scripts_run_to_end(sp_scripts *scripts, const char *path, sp_error *err);

/// The file, inside the project, that defines a component; NULL for one of the engine's own. Its first field is
/// Enabled.
const char *sp_scripts_file_of(const sp_component *component);

/// Whether any system has runInEditor.
bool sp_scripts_run_in_editor(const sp_scripts *scripts);

/// The first line of the first error that any script raised; NULL if none has.
const char *sp_scripts_first_error(const sp_scripts *scripts);

/// Reports a syntax error in each of the project's Lua files that has not been run.
void sp_scripts_check_syntax(sp_scripts *scripts);

/// The section of a snapshot that holds math.random's stream.
extern const sp_resource sp_script_random_resource;

/// Debug's functions, for the registry. Ends in NULL.
extern const sp_function *const sp_debug_functions[];

/// The functions that only Lua has, for the reference. They have no `run`. NULL past the last.
const sp_function *sp_scripts_own_function(size_t index);
