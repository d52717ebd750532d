/// Running a game from your own program. Games share nothing, so a process can hold several.
#pragma once

#include <sprawl/base.h>

typedef struct sp_game sp_game;
typedef struct sp_world sp_world;

typedef struct sp_game_desc {
    size_t size;      ///< Set by SP_GAME_DESC_INIT.
    const char *path; ///< A project's folder or a scene file; NULL for an empty world.
    bool has_seed;    ///< Otherwise the seed is a snapshot's own, or 0.
    uint64_t seed;
    int threads;       ///< 0 for one a core. The count never changes the result.
    bool editing;      ///< The world stands still, as in an editor; only Lua systems with runInEditor run.
    const char *scene; ///< A scene or a dump, anywhere, to play in place of the project's main scene; or NULL.
} sp_game_desc;

#define SP_GAME_DESC_INIT ((sp_game_desc){.size = sizeof(sp_game_desc)})

/// Loads the project, its scene and its scripts, building its C scripts if need be, and makes the config's loggers the
/// process's. NULL on failure.
SP_API sp_game *sp_game_create(const sp_game_desc *desc, sp_error *err);
SP_API void sp_game_destroy(sp_game *game);

/// In a C script, the world of its entity; otherwise the one that the player is in. The exterior lasts as long as the
/// game, and an interior as long as its scene.
SP_API sp_world *sp_game_world(sp_game *game);

/// Runs one tick: a sixtieth of a second.
SP_API void sp_game_step(sp_game *game);

/// From the next tick on, the world stands still, C scripts included. The pause menu pauses it too.
SP_API void sp_time_set_paused(sp_world *world, bool paused);
SP_API bool sp_time_is_paused(const sp_world *world);

/// Multiplies each tick's dt, by 0 to 4.
SP_API bool sp_time_set_scale(sp_world *world, double scale, sp_error *err);
SP_API double sp_time_get_scale(const sp_world *world);

/// Goes to another scene after this tick, or between ticks after the next. `path` is from the project's folder.
/// The exterior stays the same world; its entities and interiors go. A faulty file fails the call, and changes nothing.
SP_API bool sp_game_load_scene(sp_game *game, const char *path, sp_error *err);

/// Ends `sprawl play` after this tick. A program that steps a game itself asks sp_game_has_quit.
SP_API void sp_game_quit(sp_game *game);
SP_API bool sp_game_has_quit(const sp_game *game);

/// Holds an action such as "MoveY" at a value, as a device would, until it is set again.
SP_API bool sp_game_set_action(sp_game *game, const char *action, double value, sp_error *err);

/// An action's value in this tick, or between ticks in the last one; 0 if there is no such action.
SP_API double sp_game_get_action(const sp_game *game, const char *action);

/// A script: called every tick, before all else, for each entity whose Script component names it.
typedef void sp_script_fn(sp_game *game, sp_entity entity, double dt, void *user);

/// Fails if the name is empty or taken.
SP_API bool sp_game_register_script(sp_game *game, const char *name, sp_script_fn *function, void *user, sp_error *err);

/// Not the engine's: a project's scripts/ defines it, once, and registers its C scripts there.
SP_API void sp_register_scripts(sp_game *game);

/// Takes in the Lua files that were changed, added or deleted, and returns how many there were. Call between ticks.
SP_API int sp_game_reload_scripts(sp_game *game);

/// Writes the state of every world as a scene file that plays on from here.
SP_API bool sp_game_dump(const sp_game *game, const char *path, sp_error *err);

/// A key of the config's "defaults", your own keys too; `fallback` if there is none of that kind.
/// The text lasts as long as the game.
SP_API double sp_game_default_number(const sp_game *game, const char *key, double fallback);
SP_API const char *sp_game_default_text(const sp_game *game, const char *key, const char *fallback);

/// The whole `sprawl` command, for a program that wants to be it. Returns the exit status.
SP_API int sp_main(int argc, char **argv);
