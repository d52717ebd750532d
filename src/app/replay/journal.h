/// The replay that a crash leaves. It is kept for one game at a time, and only while crashes are watched for.
/// It holds all that the game starts from outside its project, and each tick's input. Hashes would slow play.
#pragma once

#include "app/replay/replay.h"

typedef struct sp_journal_desc {
    bool is_exported;  ///< The program takes no command or path.
    const char *path;  ///< Of the project, the scene or the model.
    const char *scene; ///< This and the rest are as the options of `play`, or zero.
    const char *clip, *script;
    int load;
} sp_journal_desc;

/// For a game that has not ticked, nor loaded a save.
void sp_journal_begin(sp_game *game, const sp_journal_desc *desc);

/// Before each tick. This and the next do nothing for any other game.
void sp_journal_add(const sp_game *game, const sp_input *input);
void sp_journal_end(const sp_game *game);

/// The scene that a crashed editor was playing, and its name; NULL if it is the project's file.
const sp_value *sp_journal_scene(const sp_replay *replay, const char **name);

/// Fills a rehearsing game's slots as they were.
bool sp_journal_restore_slots(const sp_replay *replay, sp_game *game, sp_error *err);

/// The slot that the run started from, or 0.
int sp_journal_first_slot(const sp_replay *replay);
