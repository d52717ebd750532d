/// What the files of the UI editor share (docs/ui.md).
#pragma once

#include "edit/ui_kinds.h"
#include "edit/ui_spots.h"
#include "editor/inspector/picking_names.h"
#include "editor/viewport/viewport.h"

/// Only a ghost follows the pointer; the scene changes when the button is let go.
typedef enum sp_ui_grip {
    SP_UI_GRIP_NONE,
    SP_UI_GRIP_MOVE,
    SP_UI_GRIP_RESIZE,
    SP_UI_GRIP_NEW,
} sp_ui_grip;

typedef struct sp_ui_designer {
    int shape;
    bool anchors_by_itself;
    bool shows_hud;
    bool fills_window;

    sp_vec2 window; ///< That is previewed.
    sp_gui_box box; ///< Of its picture.
    sp_mapping to_window;
    sp_ui_spots spots;

    sp_gpu_layer layer;
    uint64_t drawn_revision;
    bool is_stale;

    const sp_ui_kind *kind; ///< That a click would place; or NULL.
    sp_ui_grip grip;
    sp_id held;
    unsigned edges; ///< That are being dragged: a bit each for the left, the right, the top and the bottom.
    sp_vec2 start;  ///< In the UI's units.
} sp_ui_designer;

// handling.c

/// Draws over the picture, and follows the mouse.
void sp_ui_designer_handle(sp_editor *editor, sp_ui_designer *designer, bool is_hovered);

/// NULL unless one element is the whole selection.
const sp_ui_spot *sp_ui_designer_selected(const sp_editor *editor, const sp_ui_designer *designer);

/// Adds the window to the arguments.
void sp_ui_designer_ask(sp_editor *editor, const sp_ui_designer *designer, const char *command, sp_value arguments);

sp_value sp_ui_pair(sp_editor *editor, double x, double y);

// landing.c

/// Where something that is being dragged would go.
typedef struct sp_ui_landing {
    sp_rect rect;
    const sp_ui_spot *parent;
    sp_id before; ///< In a row or a column; where the next two mark the gap.
    sp_vec2 gap[2];
    double guides[2]; ///< The x and the y that it has snapped to; or NAN.
} sp_ui_landing;

/// `moved` is NULL for a new element. With Alt it keeps its parent, and with Ctrl it does not snap.
sp_ui_landing sp_ui_landing_of_move(const sp_ui_designer *designer, const sp_ui_spot *moved, sp_rect rect,
                                    sp_vec2 pointer);
sp_ui_landing sp_ui_landing_of_resize(const sp_ui_designer *designer, const sp_ui_spot *resized, sp_vec2 by);
