/// Moving the player, and whatever else has been sent, between a game's worlds.
#pragma once

#include "app/game.h"

/// Shows the world that a freshly loaded scene has the player in. Call it before the worlds are started.
void sp_game_find_player(sp_game *game);

/// Before a tick: keeps the input from a player who is in a fade, and tells the doors what to call its control.
void sp_game_guard_passage(sp_game *game);

/// Makes the moves that are due. Call it between ticks, with no script running.
void sp_game_make_moves(sp_game *game);
