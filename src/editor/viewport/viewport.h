/// What the files of this folder share.
#pragma once

#include "editor/editor.h"
#include "editor/viewport/camera.h"
#include "render/gl/target.h"

/// What a mouse button that went down on the picture is doing.
typedef enum sp_grip {
    SP_GRIP_NONE,
    SP_GRIP_UNDECIDED, ///< It is a click, unless it moves.
    SP_GRIP_LOOK,
    SP_GRIP_ORBIT,
    SP_GRIP_PAN,
    SP_GRIP_BOX,
    SP_GRIP_HANDLE,
    SP_GRIP_SPENT, ///< By Escape.
} sp_grip;

/// Ctrl both flies down and begins chords.
typedef enum sp_ctrl_use {
    SP_CTRL_UP,
    SP_CTRL_UNDECIDED,
    SP_CTRL_SINKS, ///< It has been held alone for a while, and may still turn out to be part of a chord.
    SP_CTRL_FLIES,
    SP_CTRL_CHORD,
} sp_ctrl_use;

typedef struct sp_flight {
    double multiplier; ///< Of the speed; the wheel changes it.
    bool is_under_way;
    sp_ctrl_use ctrl;
    double ctrl_time, ctrl_height; ///< When it went down, and where the camera then was.
    sp_vec2 ctrl_pointer;
} sp_flight;

typedef struct sp_view_picture {
    sp_gpu_layer layer;
    sp_editor_camera camera; ///< This and the next are what it shows.
    uint64_t revision;
    bool is_stale, is_coarse;
    double time;         ///< When it was drawn.
    double full_seconds; ///< How long the last one took that was not coarse.
} sp_view_picture;

typedef struct sp_viewport {
    sp_value *cameras; ///< By scene file.
    bool shows_grid, shows_icons, shows_colliders;

    char *scene; ///< The file that `camera` belongs to, or NULL.
    uint64_t world_revision;
    sp_editor_camera camera;
    sp_sight sight;
    sp_view_picture picture;
    sp_flight flight;

    sp_grip grip;
    int grip_button;
    sp_vec2 grip_start;
    sp_vec3 pivot; ///< What the camera orbits, or pans by.

    sp_editor_camera aimed; ///< What the creation point was last found for.
    double aim_time, tick_time;
} sp_viewport;

// flying.c

/// Reads the keys and the wheel, and the mouse while it grips the camera.
void sp_viewport_steer(sp_editor *editor, sp_viewport *viewport, bool is_hovered);

/// In metres a second.
double sp_viewport_speed(const sp_editor *editor, const sp_viewport *viewport);

// picture.c

void sp_viewport_show_picture(sp_viewport *viewport);

/// Draws the scene, if the picture is out of date.
void sp_viewport_render(sp_editor *editor, void *state);

// viewport.c

/// What lies under a point of the window: a surface, or else the ground, or else the air a little way off.
/// `hit`, which may be NULL, gets the entity there, or 0.
sp_vec3 sp_viewport_place_at(sp_editor *editor, const sp_viewport *viewport, sp_vec2 point, sp_id *hit);
