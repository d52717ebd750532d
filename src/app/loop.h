/// Driving a game tick after tick: in real time in a window, or unseen as fast as it will go.
#pragma once

#include "app/screen.h"

typedef struct sp_loop {
    sp_game *game;
    sp_screen *screen; ///< A window that is seen; or NULL.
    int tick_limit;    ///< Below 0 for none.

    int ticks, frames;
} sp_loop;

/// Returns when the limit is reached or the user quits.
bool sp_loop_run(sp_loop *loop, sp_error *err);
