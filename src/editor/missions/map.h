/// What the files of the map from above share. North, which is -Z, is up.
#pragma once

#include "editor/inspector/picking_names.h"
#include "editor/viewport/viewport.h"
#include "model/region/region.h"

/// A zone that is being drawn, moved or resized. Only its ghost changes, until the button is let go.
typedef struct sp_zone_drag {
    sp_id zone;     ///< 0 for a new one.
    unsigned edges; ///< Those that move: a bit each for west, east, north and south.
    sp_patch patch; ///< As it was.
} sp_zone_drag;

typedef struct sp_map_editor {
    bool paints; ///< Territories; otherwise it works on zones.

    sp_gui_box box;
    sp_vec2 centre;
    double scale; ///< Points a metre; 0 until it has been fitted to the scene.
    bool is_hovered, is_held, is_panning;
    sp_vec2 start, last; ///< Of a drag, in the world.
    uint64_t gesture;

    bool draws_zone; ///< A drag makes one even inside another.
    sp_zone_drag zone_drag;

    int gang; ///< Whose tiles the brush paints; -1 erases.
    double brush_rings;
    sp_form_memory memory;
} sp_map_editor;

// plan.c

sp_vec2 sp_map_to_window(const sp_map_editor *map, sp_vec2 place);
sp_vec2 sp_map_to_world(const sp_map_editor *map, sp_vec2 point);
sp_patch sp_map_shown(const sp_map_editor *map);
void sp_map_fit(sp_map_editor *map, const sp_world *world);

/// The grid and the streets; and, to go on top, the player, the triggers and the scale.
void sp_map_draw_ground(const sp_map_editor *map, const sp_world *world);
void sp_map_draw_signs(sp_editor *editor, const sp_map_editor *map);

// zones.c and territories.c. The last of each is the tool, which is called in each frame that it is in hand.

void sp_zones_draw_side(sp_editor *editor, sp_map_editor *map);
void sp_zones_draw(sp_editor *editor, const sp_map_editor *map);
void sp_zones_work(sp_editor *editor, sp_map_editor *map);

void sp_territories_draw_side(sp_editor *editor, sp_map_editor *map);
void sp_territories_draw(const sp_map_editor *map, const sp_world *world);
void sp_territories_work(sp_editor *editor, sp_map_editor *map);
