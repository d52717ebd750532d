/// What the files of the cutscene editor share (docs/story-editors.md).
#pragma once

#include "edit/cutscene_keys.h"
#include "editor/inspector/picking_names.h"
#include "editor/view_tool.h"
#include "game/cutscene/cutscene.h"

/// In points a second.
#define SP_LEAST_TIME_ZOOM 0.5
#define SP_MOST_TIME_ZOOM 2000.0

typedef enum sp_timeline_grip {
    SP_TIMELINE_FREE,
    SP_TIMELINE_SCRUB,
    SP_TIMELINE_KEYS, ///< Only their ghosts move, until the button is let go.
    SP_TIMELINE_BOX,
    SP_TIMELINE_PAN,
} sp_timeline_grip;

typedef struct sp_timeline_request {
    const char *command;
    sp_value arguments; ///< In the editor's arena.
} sp_timeline_request;

typedef struct sp_cutscene_preview_state {
    bool plays;
    double clock;  ///< When the playhead last moved on by itself.
    bool poses;    ///< Until an entity is edited, so that one that is being moved is seen to move.
    bool is_stale; ///< The playhead or the cutscene has changed since the viewport was told.

    sp_view view;            ///< The cutscene's.
    sp_editor_camera camera; ///< The viewport's, as it was put there.
    bool looks_through;      ///< Until the user moves that.

    sp_cutscene_undo *undo; ///< Only while the picture is being drawn.
} sp_cutscene_preview_state;

typedef struct sp_timeline {
    bool follows_camera;

    char *name; ///< Of the cutscene that is open.
    double seconds;
    sp_key_places keys; ///< Those that are selected.
    int track;          ///< The one that is selected, or -1.
    sp_value *copied;   ///< Arguments of cutscene.addKey, with times from the first.

    double left_seconds, zoom;
    bool wants_fit;
    sp_timeline_grip grip;
    sp_vec2 grip_start;
    sp_key_place held; ///< On the timeline, or in the viewport.
    sp_vec3 held_start;
    sp_vec2 last_pointer;

    sp_cutscene_preview_state preview;
    sp_form_memory memory;
    SP_ARRAY(sp_timeline_request) requests;
} sp_timeline;

// keys.c

/// NULL if the scene has none. Borrowed until the next command.
const sp_cutscene *sp_timeline_cutscene(const sp_editor *editor, const sp_timeline *timeline);

/// NULL if there is no such key.
const sp_cutscene_key *sp_timeline_key(const sp_cutscene *cutscene, sp_key_place place);

void sp_timeline_open(sp_timeline *timeline, const char *name);
void sp_timeline_select(sp_timeline *timeline, sp_key_place place);
sp_value sp_timeline_selection(sp_editor *editor, const sp_timeline *timeline);

/// Asks for a command on the open cutscene, and then selects what that gives.
void sp_timeline_ask(sp_editor *editor, sp_timeline *timeline, const char *command, sp_value arguments);

/// A key that changes nothing yet, where there is something to go by.
void sp_timeline_add_key(sp_editor *editor, sp_timeline *timeline, int track, double seconds);

/// These work at the playhead.
void sp_timeline_key_view(sp_editor *editor, sp_timeline *timeline);
void sp_timeline_key_pose(sp_editor *editor, sp_timeline *timeline);
void sp_timeline_paste(sp_editor *editor, sp_timeline *timeline);

/// And these on the selected keys.
void sp_timeline_copy(sp_editor *editor, sp_timeline *timeline);
void sp_timeline_shift(sp_editor *editor, sp_timeline *timeline, double by, bool copies);
void sp_timeline_delete(sp_editor *editor, sp_timeline *timeline);

// lanes.c

typedef struct sp_track_look {
    const char *title, *type, *icon, *help;
    sp_color color;
} sp_track_look;

/// By sp_cutscene_track_type.
extern const sp_track_look sp_track_looks[SP_TRACK_EVENT + 1];

void sp_timeline_draw_lanes(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene);

// details.c

void sp_timeline_draw_details(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene);

// preview.c

void sp_timeline_seek(sp_timeline *timeline, double seconds);
void sp_timeline_play_or_pause(sp_timeline *timeline, const sp_cutscene *cutscene);

/// Between frames: moves the playhead on, and brings the viewport up to date.
void sp_timeline_update(sp_editor *editor, void *state);

/// With the actors where they are at that time. The world is left as it was.
bool sp_timeline_view_at(sp_world *world, const sp_cutscene *cutscene, double seconds, sp_view *view);
sp_pose sp_timeline_pose_at(sp_world *world, const sp_cutscene *cutscene, double seconds, sp_entity entity);

void sp_timeline_look(const sp_editor *editor, const void *state, sp_view *view);
void sp_timeline_stage(sp_editor *editor, void *state, bool begins);

// paths.c

extern const sp_view_tool sp_timeline_tool;

/// From a track's keys' values to the world, at a time.
sp_pose sp_timeline_frame_of(sp_world *world, const sp_cutscene *cutscene, const sp_cutscene_track *track,
                             double seconds);
