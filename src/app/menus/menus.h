/// The pause menu, the settings page and the slot menu that every game has. They are made of transient UI elements.
///
/// A replay must match whatever the player's settings are. So no size, place or focus in these menus, and no moment at
/// which one opens or closes, depends on a setting: only words, colours and knobs do.
#pragma once

#include "app/game.h"
#include "platform/devices.h"

/// Before a tick's systems: lets the UI and these menus respond, and takes what they use out of the game's input.
void sp_menus_respond(sp_game *game);

/// Whether the settings page is waiting for a control to be pressed.
bool sp_menus_listen(const sp_game *game);

/// Between ticks: gives it what the devices heard.
void sp_menus_hear(sp_game *game, sp_hearing hearing, const sp_binding *control);

extern const sp_function *const sp_menu_functions[];

/// Shows a message in place of the pause menu. The game ends when it is closed.
void sp_ui_open_last_words(sp_game *game, const char *heading, const char *text);
