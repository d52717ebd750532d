/// The menu of save slots, for saving or for loading.
#pragma once

#include "app/game.h"

typedef struct sp_slot_page {
    sp_entity panel; ///< Null while it is closed.
    sp_entity buttons[SP_SAVE_SLOTS], hint, back;
    sp_slot_status statuses[SP_SAVE_SLOTS];
    bool saves;
    int doubted; ///< The slot that waits for a second press before it is overwritten; or 0.
} sp_slot_page;

void sp_slot_page_open(sp_slot_page *page, sp_game *game, bool saves);
void sp_slot_page_close(sp_slot_page *page, sp_game *game);

/// Returns false once the player has done with it.
bool sp_slot_page_respond(sp_slot_page *page, sp_game *game);
