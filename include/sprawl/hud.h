/// The HUD, the radar and the full map (docs/hud.md).
#pragma once

#include <sprawl/game.h>

/// Puts the player's waypoint there, in the exterior. False if the point is out of range.
SP_API bool sp_minimap_set_waypoint(sp_world *world, sp_vec3 point);
SP_API void sp_minimap_clear_waypoint(sp_world *world);

/// False if there is none.
SP_API bool sp_minimap_get_waypoint(const sp_world *world, sp_vec3 *point);

/// 1 is the usual, and 2 shows half as far. False unless it is from 0.05 to 20.
SP_API bool sp_minimap_set_zoom(sp_world *world, double zoom);

/// Otherwise the way that the camera looks is up.
SP_API void sp_minimap_set_north_up(sp_world *world, bool is_north_up);

/// The full map is a menu: it pauses the game, and sp_ui_close_menu closes it.
SP_API void sp_minimap_open_map(sp_game *game);

/// Shows some words in the corner of the screen, in place of the last.
SP_API void sp_hud_show_message(sp_world *world, const char *text, double seconds);

/// Hides all but subtitles and titles, as a cutscene does.
SP_API void sp_hud_set_visible(sp_world *world, bool is_visible);
