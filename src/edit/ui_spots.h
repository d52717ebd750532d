/// Where the scene's UI elements would lie in a window of some size.
#pragma once

#include "canvas/canvas.h"
#include "edit/document.h"
#include "game/ui/elements.h"

/// In the UI's units.
typedef struct sp_ui_spot {
    sp_id id, parent; ///< 0 is the screen.
    sp_rect rect;
    sp_rect room;              ///< For its children.
    sp_ui_direction direction; ///< In which it sets those out.
    bool is_container;         ///< It is meant to hold others.
    bool is_blank;             ///< It draws nothing, and holds nothing.
    bool is_sheet;             ///< It fills its parent, and draws nothing.
} sp_ui_spot;

/// From the bottom up, each before its descendants. The first is the screen.
typedef SP_ARRAY(sp_ui_spot) sp_ui_spots;

/// What the edited world would know of such a window.
sp_display sp_document_display_for(const sp_document *document, sp_vec2 window);

/// Returns the one that it replaces, which the caller must put back.
sp_display sp_document_swap_display(const sp_document *document, sp_display display);

/// Replaces `spots`. Hidden elements have none.
void sp_ui_spots_list(const sp_document *document, sp_vec2 window, sp_ui_spots *spots);

/// NULL if it has none.
const sp_ui_spot *sp_ui_spots_find(const sp_ui_spots *spots, sp_id id);

/// By the ninth of the room in which the rectangle's middle lies.
sp_ui_anchor sp_ui_nearest_anchor(sp_rect room, sp_rect rect);
