/// A game that is played in real time in a part of the editor's window.
#pragma once

#include "edit/host.h"

/// As sp_edit_host's `run`.
void sp_guest_run(sp_game *game, sp_game_turn *turn);

/// Gives up the devices, and destroys the game, which may be NULL.
void sp_guest_stop(sp_game *game);
