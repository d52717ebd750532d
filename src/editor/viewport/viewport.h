/// What the files of this folder share.
#pragma once

#include "edit/space.h"
#include "editor/editor.h"
#include "editor/viewport/camera.h"
#include "editor/viewport/gizmo.h"
#include "game/overlay/overlay.h"
#include "render/gl/target.h"
#include "terrain/terrain.h"

#define SP_LEAST_STEP 0.001
#define SP_MOST_STEP 10000
#define SP_LEAST_BRUSH 0.5
#define SP_MOST_BRUSH 1000

enum {
    SP_MESH_TYPE_TERRAIN = 5,
    SP_MESH_TYPE_COUNT,
};

/// What a mouse button that went down on the picture is doing.
typedef enum sp_grip {
    SP_GRIP_NONE,
    SP_GRIP_UNDECIDED, ///< It is a click, unless it moves.
    SP_GRIP_LOOK,
    SP_GRIP_ORBIT,
    SP_GRIP_PAN,
    SP_GRIP_BOX,
    SP_GRIP_HANDLE,
    SP_GRIP_BRUSH,
    SP_GRIP_ROAD_POINT,
    SP_GRIP_LENT,  ///< To a specialist editor.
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

typedef struct sp_handle_drag {
    sp_gizmo gizmo; ///< As it was at the start.
    sp_handle handle;
    uint64_t gesture, selection_revision;
    sp_vec2 pointer;
    double swept; ///< In radians, before snapping.

    sp_vec3 moved; ///< This and the next two are what has been asked for so far.
    double turned_deg, factor;
    char reading[32];
} sp_handle_drag;

typedef struct sp_brush {
    bool is_on;
    sp_terrain_tool tool;
    double radius, strength;
    sp_color color;

    double level; ///< Of the ground where the drag began.
    sp_vec2 last_place, last_pointer;
} sp_brush;

/// One of a road's Points that is being dragged.
typedef struct sp_point_drag {
    sp_id road;
    size_t index;
    sp_vec3 start; ///< In the world.
    bool is_of_loop, is_snapped;
    sp_vec2 last_pointer;
} sp_point_drag;

typedef enum sp_nudge {
    SP_NUDGE_LEFT,
    SP_NUDGE_RIGHT,
    SP_NUDGE_FORWARD,
    SP_NUDGE_BACK,
    SP_NUDGE_UP,
    SP_NUDGE_DOWN,
} sp_nudge;

typedef struct sp_nudging {
    unsigned keys; ///< A bit for each sp_nudge that is held.
    uint64_t gesture;
    double time; ///< Up to which they have had their effect.
} sp_nudging;

typedef struct sp_icon {
    sp_id id;
    sp_vec3 position;
    const char *symbol;
    bool is_flat;
} sp_icon;

/// Kept from frame to frame, since most frames change nothing.
typedef struct sp_marks {
    uint64_t revision, selection_revision;
    SP_ARRAY(sp_icon) icons;
    sp_flat_things things;
    sp_debug_lines outlines;
} sp_marks;

typedef struct sp_lineup {
    bool is_of_lights;
    int mesh_type;
    int last_index[2]; ///< By `is_of_lights`.
    sp_ids ids;
    int index; ///< Of the active entity; or -1.
    uint64_t tree_revision, selection_revision;
    size_t component_count;
} sp_lineup;

typedef struct sp_showing {
    bool is_on, runs, wants_input;
    bool looks_around; ///< It is paused, and the user has moved the camera.
    sp_editor_camera editing_camera;
    sp_lens lens;
    double alpha, frame_time;
} sp_showing;

typedef struct sp_viewport {
    sp_value *cameras; ///< By scene file.
    bool shows_grid, shows_icons, shows_colliders;
    bool shows_overlay[SP_OVERLAY_COUNT];
    bool is_local, snaps, scales_uniformly;
    double move_step, pixel_step, angle_step_deg, scale_step;

    sp_tool tool;
    bool selects_by_box;
    sp_handle_drag drag;
    sp_brush brush;
    sp_point_drag point_drag;
    sp_nudging nudge;
    sp_marks marks;
    sp_lineup lineup;
    sp_showing play;

    char *scene; ///< The file that `camera` belongs to, or NULL.
    uint64_t world_revision;
    sp_editor_camera camera;
    sp_sight sight;
    sp_view_picture picture;
    sp_flight flight;

    sp_grip grip;
    int grip_button;
    sp_vec2 grip_start;
    sp_vec3 grip_eye;         ///< Where the camera then was.
    const sp_panel *borrower; ///< Whose tool has taken the press.
    sp_vec3 pivot;            ///< What the camera orbits, or pans by; or what was right-clicked.

    sp_editor_camera aimed; ///< What the creation point was last found for.
    double aim_time, tick_time;
    uint64_t ticks; ///< Of the systems that run in the editor.
    bool is_ticking;
} sp_viewport;

/// It goes up whenever the edited world may have changed.
static inline uint64_t sp_viewport_revision(const sp_editor *editor, const sp_viewport *viewport)
{
    return editor->document->revision + viewport->ticks;
}

// actions.c

extern const sp_editor_action sp_viewport_actions[];

// brush.c

/// The terrain under the pointer. It looks through what stands on the ground, which picking would not.
bool sp_brush_find_ground(const sp_world *world, const sp_sight *sight, sp_vec3 *place);

bool sp_brush_is_in_hand(const sp_editor *editor, const sp_viewport *viewport);

/// As the button goes down. False unless the brush is in hand and over terrain.
bool sp_brush_begin(sp_editor *editor, sp_viewport *viewport);
void sp_brush_go_on(sp_editor *editor, sp_viewport *viewport);

void sp_brush_draw_ring(const sp_editor *editor, const sp_viewport *viewport);
void sp_brush_draw_settings(sp_brush *brush);

// roads.c

/// Appends the kerbs, if the entity is a road.
void sp_road_outline(const sp_world *world, sp_entity entity, sp_debug_lines *lines);

/// As the button goes down. False unless it is on a point of the one road that is selected.
bool sp_road_points_begin(sp_editor *editor, sp_viewport *viewport);
void sp_road_points_go_on(sp_editor *editor, sp_viewport *viewport);
void sp_road_points_draw(sp_editor *editor, const sp_viewport *viewport);

// handling.c

/// From a flat space to the window.
sp_mapping sp_viewport_plane(const sp_viewport *viewport, const sp_world *world, sp_space space);

/// False if none is shown.
bool sp_viewport_gizmo(const sp_editor *editor, const sp_viewport *viewport, sp_gizmo *gizmo);

/// These work on the selection. Several things turn about the active one.
void sp_viewport_ask_move(sp_editor *editor, sp_vec3 by, uint64_t gesture);
void sp_viewport_ask_turn(sp_editor *editor, sp_vec3 axis, double degrees, uint64_t gesture);
void sp_viewport_ask_scale(sp_editor *editor, sp_vec3 by, uint64_t gesture);

void sp_viewport_begin_drag(sp_editor *editor, sp_viewport *viewport, const sp_gizmo *gizmo, sp_handle handle);
void sp_viewport_go_on_dragging(sp_editor *editor, sp_viewport *viewport);
void sp_viewport_cancel_drag(sp_editor *editor, void *state, int parameter);

// lending.c

/// As the button goes down. False unless a specialist editor's tool takes it.
bool sp_lending_begin(sp_editor *editor, sp_viewport *viewport);
void sp_lending_go_on(sp_editor *editor, sp_viewport *viewport, bool is_hovered);
void sp_lending_draw(sp_editor *editor, const sp_viewport *viewport, bool is_hovered);
bool sp_lending_hides_gizmo(const sp_editor *editor);
void sp_lending_look(const sp_editor *editor, sp_view *view);
void sp_lending_stage(sp_editor *editor, bool begins);

// lineup.c. Those with a `state`, which is the viewport, are actions.

extern const char *const sp_mesh_type_names[SP_MESH_TYPE_COUNT];

void sp_lineup_update(const sp_document *document, sp_lineup *lineup);
void sp_lineup_select(sp_editor *editor, void *state, int index);
void sp_lineup_step(sp_editor *editor, void *state, int by);
void sp_lineup_switch(sp_editor *editor, void *state, int to_lights);
void sp_lineup_choose_type(sp_editor *editor, void *state, int type);
void sp_lineup_add(sp_editor *editor, void *state, int parameter);

// marks.c

void sp_marks_update(sp_editor *editor, sp_viewport *viewport);
void sp_marks_draw(sp_editor *editor, const sp_viewport *viewport);
void sp_marks_deinit(sp_marks *marks);

bool sp_viewport_shows_icon(const sp_viewport *viewport, const sp_icon *icon, sp_vec2 *point);
sp_id sp_viewport_icon_at(const sp_viewport *viewport, sp_vec2 point);

/// Text on a dark plate.
void sp_viewport_draw_label(sp_vec2 corner, const char *text);

// nudging.c

void sp_viewport_nudge(sp_editor *editor, void *state, int nudge);
void sp_viewport_follow_nudge_keys(const sp_editor *editor, sp_viewport *viewport);

/// Between frames, when every event has been heard: in a frame after a slow command, a tapped key still seems held.
void sp_viewport_go_on_nudging(sp_editor *editor, sp_viewport *viewport);

// playing.c

/// Takes note if the game has started, paused, gone on or stopped.
void sp_viewport_follow_play(sp_editor *editor, sp_viewport *viewport);

/// Between frames: gives the game its turn, if there is one.
void sp_viewport_play(sp_editor *editor, sp_viewport *viewport);

/// In a frame, in place of the tools.
void sp_viewport_watch(sp_editor *editor, sp_viewport *viewport, bool is_hovered);
void sp_viewport_draw_play_bar(sp_editor *editor, sp_gui_box bar);

// pointing.c

void sp_viewport_point(sp_editor *editor, sp_viewport *viewport, bool is_hovered);
void sp_viewport_draw_tools(sp_editor *editor, const sp_viewport *viewport, bool is_hovered);

/// On to the last widget.
void sp_viewport_take_drop(sp_editor *editor, sp_viewport *viewport);

// toolbar.c

void sp_viewport_draw_toolbar(sp_editor *editor, sp_viewport *viewport, sp_gui_box bar);

// flying.c

/// Reads the keys and the wheel, and the mouse while it grips the camera.
void sp_viewport_steer(sp_editor *editor, sp_viewport *viewport, bool is_hovered);

// picture.c

void sp_viewport_show_picture(sp_viewport *viewport);

/// Draws the scene, if the picture is out of date.
void sp_viewport_render(sp_editor *editor, void *state);

// viewport.c

/// What lies under a point of the window: a surface, or else the ground, or else the air a little way off.
/// `hit`, which may be NULL, gets the entity there, or 0.
sp_vec3 sp_viewport_place_at(sp_editor *editor, const sp_viewport *viewport, sp_vec2 point, sp_id *hit);
