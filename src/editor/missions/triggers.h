/// What the mission editor's panel and its tool in the viewport share (docs/story-editors.md).
#pragma once

#include "editor/inspector/picking_names.h"
#include "editor/view_tool.h"
#include "game/mission/trigger.h"

/// A side of the selected trigger that is being dragged.
typedef struct sp_trigger_resizing {
    sp_id trigger; ///< 0 if none is.
    int side;      ///< Twice its axis, and one more for the negative one.
    sp_vec3 size;  ///< This and the next two are as they were at the start.
    sp_pose local, world;
    sp_vec2 last_pointer;
} sp_trigger_resizing;

typedef struct sp_mission_editor {
    bool places; ///< A click in the viewport makes a trigger.
    sp_trigger_shape shape;
    sp_vec3 centre; ///< Of the one that is being drawn.
    sp_trigger_resizing resizing;

    char *new_name, *new_cutscene;
    sp_form_memory memory;
} sp_mission_editor;

extern const sp_view_tool sp_trigger_tool;

/// Its DisplayName, or else its tag.
const char *sp_trigger_title(const sp_world *world, sp_entity entity);
