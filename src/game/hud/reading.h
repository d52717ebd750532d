/// What each topic of the HUD has to say. Private to this folder.
#pragma once

#include "canvas/plane.h"
#include "game/hud/hud.h"

#define SP_LONGEST_HURT 10.0 // s

typedef struct sp_reading {
    double opacity; ///< 0 if there is nothing to show.
    double value, max;
    const char *text; ///< Borrowed, or `buffer`.
    char buffer[64];
} sp_reading;

/// `player` may be null.
void sp_reading_take(const sp_world *world, sp_entity player, sp_hud_topic topic, sp_reading *reading);

/// The same for the world's player, with nothing to show where the HUD is put away.
void sp_hud_read(const sp_world *world, sp_hud_topic topic, sp_reading *reading);

/// For items that have no picture of their own.
void sp_crosshair_paint(sp_world *world, sp_rect rect, double opacity);
void sp_key_paint(sp_world *world, sp_rect rect, double opacity);
void sp_hurt_paint(sp_world *world, sp_rect rect, double opacity);

/// Makes the transient elements of the built-in HUD, and returns their root.
sp_entity sp_hud_create_built_in(sp_world *world);
