/// What the files of the traffic editor share.
#pragma once

#include "editor/traffic/preview.h"

typedef enum sp_traffic_mode {
    SP_TRAFFIC_SELECT,
    SP_TRAFFIC_ADD,
    SP_TRAFFIC_LINK,
    SP_TRAFFIC_SIGNAL,
    SP_TRAFFIC_PATROL,
    SP_TRAFFIC_PREVIEW,
} sp_traffic_mode;

typedef struct sp_traffic_editor {
    int mode;
    bool is_chaining; ///< The selected waypoint leads to the next one that is added.
    sp_id held;       ///< The waypoint or the NPC that a press is on; or 0.
    int held_stop;
    sp_vec2 last_pointer;
    sp_traffic_preview preview;
    sp_form_memory memory;
} sp_traffic_editor;

extern const sp_view_tool sp_traffic_tool;

// network.c

/// The waypoint under the pointer, which may be a road's; or the null entity.
sp_entity sp_traffic_waypoint_at(const sp_world *world, const sp_view_hand *hand);

/// Whether what roads have there is drawn. Seen from low down, more would only crowd the horizon.
bool sp_traffic_is_near(const sp_sight *sight, sp_vec3 place);

bool sp_traffic_is_own(const sp_world *world, sp_entity waypoint);
void sp_traffic_draw_network(sp_editor *editor, const sp_traffic_editor *traffic, const sp_view_hand *hand);

/// Moves the preview on, too.
void sp_traffic_draw_preview(sp_editor *editor, sp_traffic_editor *traffic, const sp_sight *sight);

// patrols.c

bool sp_patrol_press(sp_editor *editor, sp_traffic_editor *traffic, const sp_view_hand *hand);
void sp_patrol_draw(sp_editor *editor, const sp_view_hand *hand);
