/// Driving a game tick after tick: in real time in a window, or unseen as fast as it will go.
#pragma once

#include "app/replay/replay.h"
#include "app/screen.h"

/// It runs in real time if the game's screen is seen.
typedef struct sp_loop {
    sp_game *game;
    int tick_limit;       ///< Below 0 for none.
    const char *script;   ///< The main script; or NULL.
    sp_replay *replay;    ///< Gives the input, and checks each tick; or NULL.
    sp_replay *recording; ///< Or NULL.
    bool reloads;         ///< Changes to Lua files take effect; in a window, those to assets too.

    int ticks, frames;
    bool interrupted; ///< The user asked to quit.
    double last_reload;
} sp_loop;

/// Returns when the limit is reached, the script or the replay ends, or the user quits.
/// Fails if the state differs from the replay's, or a frame cannot be drawn.
bool sp_loop_run(sp_loop *loop, sp_error *err);
