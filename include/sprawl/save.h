/// Saved games, in slots numbered from 1, and the flags that they hold (docs/saves.md).
#pragma once

#include <sprawl/base.h>

typedef struct sp_game sp_game;
typedef struct sp_world sp_world;

enum {
    SP_SAVE_SLOTS = 3,
};

/// Writes the slot now. What it held becomes its previous copy. After a failure, both are as they were.
SP_API bool sp_save_save(sp_game *game, int slot, sp_error *err);

/// Loads the slot after this tick, or between ticks after the next. A slot that is empty or damaged fails the call,
/// and changes nothing.
SP_API bool sp_save_load(sp_game *game, int slot, sp_error *err);

/// The same for the good copy that the slot held before it was last written.
SP_API bool sp_save_load_previous(sp_game *game, int slot, sp_error *err);

typedef enum sp_slot_status {
    SP_SAVE_EMPTY = 0,
    SP_SAVE_GOOD = 1,
    SP_SAVE_DAMAGED = 2, ///< Or written by a later version of the engine.
} sp_slot_status;

SP_API sp_slot_status sp_save_get_status(sp_game *game, int slot);
SP_API bool sp_save_has_previous(sp_game *game, int slot);

/// Open the built-in slot menu. The game is paused until the player leaves it.
SP_API void sp_save_open_save_menu(sp_game *game);
SP_API void sp_save_open_load_menu(sp_game *game);

/// Saves to the last slot used after every so many seconds of play; with 0, never.
SP_API void sp_save_set_auto_save(sp_world *world, double seconds);

/// Flags last from scene to scene, and are saved. One that was never set, or is of another kind, is false, 0 or "".
/// Text is borrowed until the flag is next set.
SP_API void sp_save_set_flag(sp_world *world, const char *name, bool value);
SP_API bool sp_save_get_flag(const sp_world *world, const char *name);
SP_API void sp_save_set_number(sp_world *world, const char *name, double value);
SP_API double sp_save_get_number(const sp_world *world, const char *name);
SP_API void sp_save_set_text(sp_world *world, const char *name, const char *value);
SP_API const char *sp_save_get_text(const sp_world *world, const char *name);

/// `was_loaded` is false after a slot was written.
typedef void sp_save_fn(sp_game *game, int slot, bool was_loaded, void *user);

/// Replaces the last callback; NULL removes it.
SP_API void sp_save_on_done(sp_game *game, sp_save_fn *callback, void *user);
