/// What a game in a window is played with: its devices, which follow the menus and the player's preferences.
#pragma once

#include "app/game.h"
#include "platform/devices.h"

typedef struct sp_console {
    sp_game *game;
    sp_window *window;
    sp_devices *devices;
    bool was_full_screen;
} sp_console;

/// Borrows both. The window may be NULL.
void sp_console_init(sp_console *console, sp_game *game, sp_window *window);

/// Saves the preferences too.
void sp_console_deinit(sp_console *console);

/// Once a frame, before its ticks. Returns false once the user has asked to quit.
bool sp_console_poll(sp_console *console);

/// To the player's own. Polling does this too.
void sp_console_set_volumes(sp_game *game);

/// As sp_devices_take.
sp_input sp_console_take(sp_console *console, int ticks_due);
