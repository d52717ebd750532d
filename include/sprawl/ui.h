/// The game's UI, which is built from components such as UIButton (docs/ui.md).
#pragma once

#include <sprawl/game.h>

/// What the player did to an element in this tick, or between ticks in the last one.
SP_API bool sp_ui_was_clicked(const sp_world *world, sp_entity button);
SP_API bool sp_ui_was_changed(const sp_world *world, sp_entity slider_or_toggle);
SP_API bool sp_ui_was_backed_out_of(const sp_world *world, sp_entity modal_panel);

/// The control that keys and gamepads work; or the null entity.
SP_API sp_entity sp_ui_get_focus(const sp_world *world);

/// Fails if the entity is no button, slider or toggle. One that cannot be worked by the end of the tick loses it again.
SP_API bool sp_ui_set_focus(sp_world *world, sp_entity control, sp_error *err);

/// Where an element lies, in the UI's units. False if it is not shown.
SP_API bool sp_ui_get_rect(sp_world *world, sp_entity element, sp_vec2 *corner, sp_vec2 *size);

/// The size of the screen in those units, and a point of it in the window's pixels.
SP_API sp_vec2 sp_ui_get_size(const sp_world *world);
SP_API sp_vec2 sp_ui_to_window(const sp_world *world, sp_vec2 point);

/// The built-in menus, which pause the game while they are open.
SP_API void sp_ui_open_pause_menu(sp_game *game);
SP_API void sp_ui_open_settings(sp_game *game);
SP_API void sp_ui_close_menu(sp_game *game);
SP_API bool sp_ui_is_menu_open(const sp_game *game);
