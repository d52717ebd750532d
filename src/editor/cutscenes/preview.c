// Showing a moment of the cutscene in the viewport. The actors are posed only while the picture is being drawn, so
// nothing that reads or saves the scene can ever find them moved.
#include "editor/cutscenes/timeline.h"

#include "core/system.h"
#include "editor/panels.h"
#include "scene/transform.h"

static const double longest_seconds = 86400;

void sp_timeline_seek(sp_timeline *timeline, double seconds)
{
    timeline->seconds = sp_key_time(fmin(seconds, longest_seconds));
    timeline->preview.poses = timeline->preview.is_stale = true;
    timeline->preview.looks_through = timeline->follows_camera;
    timeline->preview.camera.zoom = 0;
}

void sp_timeline_play_or_pause(sp_timeline *timeline, const sp_cutscene *cutscene)
{
    timeline->preview.plays = !timeline->preview.plays;
    timeline->preview.clock = sp_time_now();
    if (timeline->preview.plays) {
        sp_timeline_seek(timeline, timeline->seconds < sp_cutscene_length(cutscene) ? timeline->seconds : 0);
    }
}

/// Clips are left out, since putting those back needs the world to be settled again.
static sp_cutscene_undo *move_actors(sp_world *world, const sp_cutscene *cutscene, double seconds)
{
    sp_cutscene moves = {0};
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        if (track->type <= SP_TRACK_ROTATION) {
            sp_array_push(&moves.tracks, *track);
        }
    }
    sp_cutscene_undo *undo = sp_cutscene_preview(world, &moves, seconds);
    sp_array_deinit(&moves.tracks);
    return undo;
}

bool sp_timeline_view_at(sp_world *world, const sp_cutscene *cutscene, double seconds, sp_view *view)
{
    sp_cutscene_undo *undo = move_actors(world, cutscene, seconds);
    bool has_view = sp_cutscene_view(world, cutscene, seconds, view);
    sp_cutscene_end_preview(world, undo);
    return has_view;
}

sp_pose sp_timeline_pose_at(sp_world *world, const sp_cutscene *cutscene, double seconds, sp_entity entity)
{
    if (sp_entity_is_null(entity)) {
        return SP_POSE_IDENTITY;
    }
    sp_cutscene_undo *undo = move_actors(world, cutscene, seconds);
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_cutscene_end_preview(world, undo);
    return pose;
}

static void play_on(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene)
{
    double now = sp_time_now();
    double length = sp_cutscene_length(cutscene);
    double seconds = timeline->seconds + now - timeline->preview.clock;
    bool loops = cutscene->loops && length > 0;
    timeline->preview.clock = now;
    timeline->preview.plays = loops || seconds < length;
    sp_timeline_seek(timeline, loops ? fmod(seconds, length) : fmin(seconds, length));
    sp_editor_wake(editor, timeline->preview.plays ? SP_TICK_SECONDS : 0);
}

/// Past the camera's last key the user is finding the next shot, and the view is theirs.
static bool is_past_camera(const sp_timeline *timeline, const sp_cutscene *cutscene)
{
    const sp_cutscene_track *track = sp_cutscene_camera(cutscene, timeline->seconds);
    const sp_cutscene_key *next = track ? sp_cutscene_span(track, timeline->seconds).to : NULL;
    return !timeline->preview.plays && next && next->seconds < timeline->seconds && sp_is_empty(track->target);
}

static void follow_camera(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene, sp_viewport *viewport)
{
    sp_cutscene_preview_state *preview = &timeline->preview;
    bool is_there = preview->camera.zoom != 0 || sp_vec3_equal(preview->view.position, viewport->camera.position);
    preview->looks_through = !viewport->camera.is_flat && (is_there || !is_past_camera(timeline, cutscene)) &&
                             sp_timeline_view_at(editor->document->world, cutscene, timeline->seconds, &preview->view);
    if (preview->looks_through) {
        sp_vec3 ahead = sp_quat_rotate(preview->view.rotation, (sp_vec3){0, 0, -1});
        viewport->camera.position = preview->view.position;
        viewport->camera.yaw_deg = viewport->camera.pitch_deg = 0;
        sp_editor_camera_turn(&viewport->camera, sp_degrees(atan2(-ahead.x, -ahead.z)),
                              sp_degrees(asin(sp_clamp(ahead.y, -1, 1))));
        preview->camera = viewport->camera;
    }
}

void sp_timeline_update(sp_editor *editor, void *state)
{
    sp_timeline *timeline = state;
    sp_cutscene_preview_state *preview = &timeline->preview;
    sp_viewport *viewport = sp_editor_state(editor, &sp_viewport_panel);
    const sp_cutscene *cutscene = sp_timeline_cutscene(editor, timeline);
    if (!cutscene || editor->document->play || !sp_editor_is_in_front(editor, &sp_cutscenes_panel)) {
        preview->is_stale = preview->poses || preview->looks_through;
        preview->plays = preview->poses = preview->looks_through = false;
        timeline->grip = SP_TIMELINE_FREE;
    } else if (preview->plays) {
        play_on(editor, timeline, cutscene);
    }
    if (preview->looks_through && preview->camera.zoom != 0 &&
        !sp_editor_camera_equal(&preview->camera, &viewport->camera)) {
        preview->looks_through = false;
        preview->is_stale = true;
    }
    if (preview->is_stale) {
        if (cutscene && preview->looks_through) {
            follow_camera(editor, timeline, cutscene, viewport);
        }
        preview->is_stale = false;
        viewport->picture.is_stale = true;
        sp_editor_wake(editor, 0);
    }
}

/// The viewport's own camera has neither a roll nor a lens.
void sp_timeline_look(const sp_editor *editor, const void *state, sp_view *view)
{
    (void)editor;
    const sp_cutscene_preview_state *preview = &((const sp_timeline *)state)->preview;
    if (preview->looks_through && sp_vec3_equal(view->position, preview->view.position)) {
        view->rotation = preview->view.rotation;
        view->lens.fov_deg = preview->view.lens.fov_deg;
    }
}

static bool has_actors(const sp_cutscene *cutscene)
{
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        if (track->type <= SP_TRACK_ANIMATION && track->keys.count > 0) {
            return true;
        }
    }
    return false;
}

void sp_timeline_stage(sp_editor *editor, void *state, bool begins)
{
    sp_timeline *timeline = state;
    sp_document *document = editor->document;
    const sp_cutscene *cutscene = sp_timeline_cutscene(editor, timeline);
    if (begins && timeline->preview.poses && cutscene && has_actors(cutscene)) {
        timeline->preview.undo = sp_cutscene_preview(document->world, cutscene, timeline->seconds);
        document->host.browse(document->game);
    } else if (!begins && timeline->preview.undo) {
        sp_cutscene_end_preview(document->world, timeline->preview.undo);
        timeline->preview.undo = NULL;
        document->host.browse(document->game);
    }
}
