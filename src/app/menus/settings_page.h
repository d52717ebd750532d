/// The page on which a player changes the game's preferences.
#pragma once

#include "app/menus/bindings.h"

enum {
    SP_SETTINGS_TABS = 3,
    SP_MOST_SETTINGS_ON_A_TAB = 5,
};

/// A zeroed one is closed.
typedef struct sp_settings_page {
    sp_entity panel, list, hint, reset, back;
    sp_entity tabs[SP_SETTINGS_TABS];
    size_t tab;
    sp_entity controls[SP_MOST_SETTINGS_ON_A_TAB];
    sp_bindings_table bindings;
} sp_settings_page;

void sp_settings_page_open(sp_settings_page *page, sp_game *game);

/// Saves the preferences too.
void sp_settings_page_close(sp_settings_page *page, sp_game *game);

/// After sp_ui_respond. Returns false once the player wants to leave.
bool sp_settings_page_respond(sp_settings_page *page, sp_game *game);
