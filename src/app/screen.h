/// A window, seen or not, with a renderer that shows one game in it.
#pragma once

#include "app/game.h"
#include "platform/window.h"
#include "render/renderer.h"

typedef struct sp_screen {
    sp_game *game;
    sp_window *window;
    sp_renderer *renderer;
    sp_quality quality; ///< That the renderer was asked for.
    sp_debug_lines lines;
    bool unseen;
    int width, height; ///< Of the picture; it follows a window that is seen.
} sp_screen;

/// The game's screen, which is opened on first use, as its `screen_desc` says, and lasts as long as it does.
sp_screen *sp_game_screen(sp_game *game, sp_error *err);
void sp_screen_close(sp_screen *screen);

/// Draws the game `alpha` (0..1) of the way through its last tick, and shows the picture if the window is seen.
bool sp_screen_show(sp_screen *screen, double alpha, sp_error *err);

/// Takes in the project's shaders/ for the next picture, and returns true, if it has changed.
bool sp_game_reload_shaders(sp_game *game);
