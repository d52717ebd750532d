/// What the files of the road editor share.
#pragma once

#include "edit/road_snaps.h"
#include "editor/map_tools.h"

typedef enum sp_road_mode {
    SP_ROAD_MODE_SELECT,
    SP_ROAD_MODE_DRAW,
    SP_ROAD_MODE_PIECE, ///< Add an sp_road_type.
} sp_road_mode;

typedef struct sp_road_editor {
    int mode;
    int turns;
    sp_value *style; ///< The fields that are stated for new roads; or NULL.
    sp_points drawn; ///< Of a spline that is not laid yet.
    uint64_t world_revision;
    sp_form_memory memory;
} sp_road_editor;

extern const sp_view_tool sp_road_tool;

/// A road as the style has it. It needs sp_object_deinit.
sp_road sp_road_editor_sample(const sp_road_editor *roads);

/// Asks for the spline that has been drawn, if it has enough points.
void sp_road_editor_finish(sp_editor *editor, sp_road_editor *roads, bool is_loop);
