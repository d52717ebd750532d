/// The pictures on walls. They are pale, so that a Mesh's Color tints them. Each takes a blank easel.
#pragma once

#include "asset/painted/easel.h"

#define SP_BAY 3.0    ///< The width of wall that holds one window.
#define SP_STOREY 3.0 ///< Its height.

/// A shop's ground floor. It keeps the awnings above the camera that follows the player.
#define SP_SHOP_HEIGHT 3.6

/// These cover the easel with windows, one for each bay and storey.
void sp_paint_plaster_wall(sp_easel *easel);
void sp_paint_brick_wall(sp_easel *easel);
void sp_paint_office_wall(sp_easel *easel);
void sp_paint_glass_wall(sp_easel *easel);
void sp_paint_balcony_wall(sp_easel *easel);
void sp_paint_board_wall(sp_easel *easel);

/// Ribbed sheets, with a strip of windows near the top.
void sp_paint_shed_wall(sp_easel *easel);

/// A roller door that fills the easel.
void sp_paint_shutter_door(sp_easel *easel);

/// A shop window for each bay.
void sp_paint_shopfront(sp_easel *easel);

/// A double door that fills the easel.
void sp_paint_door(sp_easel *easel);
