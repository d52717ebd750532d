/// A model playing a clip, in a game of its own, so that the edited scene is left alone.
#pragma once

#include "editor/editor.h"
#include "editor/viewport/sight.h"
#include "render/gl/target.h"
#include "scene/mesh.h"

/// A zeroed one is closed. All but sp_preview_render and sp_preview_close are for `draw`.
typedef struct sp_clip_preview {
    sp_game *game;
    sp_world *world;
    sp_entity figure;
    sp_entity holder; ///< What it copies, in the document, as of these.
    uint64_t world_revision, revision;
    bool has_created_clips;
    sp_bounds bounds;

    char *clip;
    char *fault; ///< Why that cannot be played; or NULL.
    double frame, last_frame, frame_rate;
    double posed_frame;
    bool is_playing;

    double yaw_deg, pitch_deg, nearness; ///< From where the camera starts.
    sp_vec3 focus;
    bool has_focus; ///< Otherwise it looks at the whole model.
    sp_sight sight;
    sp_gpu_layer layer;
    bool is_stale;
} sp_clip_preview;

void sp_preview_close(const sp_editor *editor, sp_clip_preview *preview);

/// Copies the Mesh of a document's entity, if that has changed, and poses it at `frame`. With "" it stands at rest.
/// If there can be no preview, it says why and returns false.
bool sp_preview_show(sp_editor *editor, sp_clip_preview *preview, sp_entity holder, const char *clip);

/// Fills the room but for the timeline's. The picture is then the last widget. The wheel and the right button move the
/// camera; with `left_turns`, so does the left.
void sp_preview_draw_picture(sp_clip_preview *preview, bool left_turns);
void sp_preview_render(sp_editor *editor, sp_clip_preview *preview);

/// The frames that play, which have handles if they can be cut.
typedef struct sp_frame_range {
    double start, end;
    double speed;
    const sp_created_clip *cut; ///< Or NULL.
} sp_frame_range;

/// Returns whether a handle has changed the range.
bool sp_preview_draw_timeline(sp_editor *editor, sp_clip_preview *preview, sp_frame_range *range);

#define SP_TIMELINE_HEIGHT 72.0

/// The names of the clips that a model can play, as a list in the editor's arena. Its own come first.
sp_value sp_preview_list_clips(sp_editor *editor, const sp_clip_preview *preview);
