/// The full map, on which the player sets a waypoint.
#pragma once

#include "app/game.h"

bool sp_map_page_is_open(const sp_world *world);
void sp_map_page_open(sp_world *world);
void sp_map_page_close(sp_world *world);

/// One tick of it. Returns false if the player wants to leave.
bool sp_map_page_respond(sp_game *game);
