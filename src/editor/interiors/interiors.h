/// The interior editor: what its files share, and what the viewport asks of it.
#pragma once

#include "editor/map_tools.h"

typedef enum sp_door_mode {
    SP_DOOR_MODE_NONE = -1,
    SP_DOOR_MODE_HOUSE,
    SP_DOOR_MODE_DOOR,
} sp_door_mode;

typedef struct sp_interior_editor {
    sp_id chosen; ///< What the buttons and a new door are for.
    sp_id clicked, seen_interior;
    sp_ids tabs; ///< The interiors that have one in the viewport.
    int mode, turns;
    int layout;
    double width, depth;
    char *new_name, *typed_name;
    bool is_renaming;
} sp_interior_editor;

extern const sp_view_tool sp_door_tool;

/// With 0, the scene.
void sp_interior_ask_to_open(sp_editor *editor, sp_id interior);

/// A row of tabs at the pen, if any interior is open. It moves the pen below.
void sp_interior_draw_tabs(sp_editor *editor);

/// Stands the camera just inside the world's first door, if it has one.
void sp_interior_aim_camera(const sp_world *world, sp_editor_camera *camera);
