/// Writing a game to its slots, and reading it back (docs/saves.md).
#pragma once

#include <sprawl/save.h>

#include "ecs/function.h"
#include "game/save/slots.h"

typedef struct sp_saves {
    bool is_rehearsal;            ///< The slots are in a temporary folder, which starts empty and goes with the game.
    char *folder;                 ///< NULL until it is needed.
    char *scene;                  ///< The one that is being played, from the project's folder; NULL for the first.
    char *first_file;             ///< Of the scene that the game started in. NULL until it has, and if it has none.
    sp_value *first_scene;        ///< That scene's values, if they did not come from the file.
    struct sp_baseline *baseline; ///< NULL until this scene is first saved.
    sp_save_fn *callback;
    void *user;
} sp_saves;

/// `file` and `values` may be NULL.
void sp_saves_begin(sp_game *game, const char *file, const sp_value *values);
void sp_saves_deinit(sp_saves *saves);

/// From now on, the game neither sees nor writes the player's own slots.
void sp_saves_rehearse(sp_game *game);

/// From now on, the slots are those in that folder.
void sp_saves_keep_in(sp_game *game, const char *folder);

/// Where the slots are; NULL if it can have none.
const char *sp_saves_folder(sp_game *game, sp_error *err);

/// The first scene's path from the project's folder; "" if it lies outside that.
const char *sp_saves_first_scene(const sp_game *game, sp_arena *arena);

/// Whether any slot has a file.
bool sp_saves_exist(sp_game *game);

/// What a menu shows of a save.
typedef struct sp_save_summary {
    char *place, *mission;
    double hour, played_seconds;
    int money, passed;
} sp_save_summary;

extern const sp_type sp_save_summary_type;

/// The caller deinits the summary, which is all zeroes unless the copy is good.
sp_slot_status sp_saves_describe(sp_game *game, int slot, sp_slot_copy copy, sp_save_summary *summary);

/// After a tick: auto-saves, or opens the slot menu, if the simulation has asked for that.
void sp_saves_tend(sp_game *game);

/// For app/scene_change.c. The first says which scene is in place now.
/// The others come before and after the start of a scene that was read for a save.
void sp_saves_enter_scene(sp_game *game, const char *scene);
void sp_saves_restore(sp_game *game, const sp_value *save, int slot);
void sp_saves_announce(sp_game *game, int slot);

extern const sp_function *const sp_save_functions[];
