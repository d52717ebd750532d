// The game, while it plays in the viewport.
#include "editor/viewport/viewport.h"

#include "core/system.h"
#include "editor/panels.h"

static void lend_input(sp_editor *editor, bool lends)
{
    if (lends && !editor->lends_input) {
        sp_gui_let_go(editor->gui);
    } else if (!lends && editor->lends_input) {
        sp_desk_take_text(true);
    }
    editor->lends_input = lends;
}

void sp_viewport_follow_play(sp_editor *editor, sp_viewport *viewport)
{
    const sp_document *document = editor->document;
    sp_showing *play = &viewport->play;
    bool runs = document->play && !document->is_paused;
    if (document->play && !play->is_on) {
        *play = (sp_showing){.is_on = true, .editing_camera = viewport->camera};
        sp_editor_show(editor, &sp_viewport_panel);
    } else if (!document->play && play->is_on) {
        viewport->camera = play->editing_camera;
        play->is_on = false;
    }
    if (runs != play->runs) {
        play->runs = play->wants_input = runs;
        play->looks_around = false;
        viewport->grip = SP_GRIP_NONE;
    }
}

void sp_viewport_play(sp_editor *editor, sp_viewport *viewport)
{
    sp_document *document = editor->document;
    sp_showing *play = &viewport->play;
    sp_viewport_follow_play(editor, viewport);
    lend_input(editor, play->runs && play->wants_input);
    if (!document->play) {
        return;
    }
    if (play->runs) {
        // Waiting for the display is not always honoured.
        sp_time_sleep(play->frame_time + 0.9 * sp_window_refresh_period(*editor->desc.window) - sp_time_now());
        play->frame_time = sp_time_now();
        sp_editor_wake(editor, 0);
    }
    sp_game_turn turn = {
        .corner = sp_vec2_scale(viewport->sight.box.min, sp_gui_scale()),
        .size = {viewport->picture.layer.width, viewport->picture.layer.height},
        .is_paused = document->is_paused,
        .has_devices = editor->lends_input,
    };
    document->host.run(document->play, &turn);
    play->alpha = turn.alpha;
    play->wants_input = turn.has_devices;
    lend_input(editor, turn.has_devices);
    if (turn.has_quit) {
        sp_editor_run(editor, "play.stop", SP_EMPTY_TABLE, NULL);
        sp_viewport_follow_play(editor, viewport);
        lend_input(editor, false);
    }
}

static const char *hint_of(const sp_editor *editor)
{
    if (editor->document->is_paused) {
        return "Fly and look as you like.   F6 goes on,   F7 steps,   F8 stops.";
    }
    return editor->lends_input ? "F1 frees the mouse,   F6 pauses,   F8 stops."
                               : "Click the picture to take the controls.   F6 pauses,   F8 stops.";
}

void sp_viewport_draw_play_bar(sp_editor *editor, sp_gui_box bar)
{
    bool is_paused = editor->document->is_paused;
    sp_gui_set_pen((sp_vec2){bar.min.x + 10, bar.min.y + 4});
    const char *title = is_paused ? SP_ICON_PAUSE "  Paused" : SP_ICON_PLAY "  Playing";
    sp_gui_caption(is_paused ? SP_TONE_WARNING : SP_TONE_GOOD, title, 84);
    sp_gui_name_item(is_paused ? "Game paused" : "Game playing");
    sp_gui_same_line();
    sp_gui_caption(SP_TONE_DIM, hint_of(editor), fmax(sp_gui_room().x, 1));
    sp_gui_name_item(hint_of(editor));
}

void sp_viewport_watch(sp_editor *editor, sp_viewport *viewport, bool is_hovered)
{
    sp_showing *play = &viewport->play;
    if (!editor->document->is_paused) {
        play->wants_input = play->wants_input || (is_hovered && sp_gui_mouse_released(0));
        sp_editor_wake(editor, 0);
        return;
    }
    if (!play->looks_around) {
        const sp_world *world = sp_document_shown(editor->document).world;
        viewport->camera = sp_editor_camera_of_game(world, sp_sight_size(&viewport->sight));
        play->lens = sp_view_blend(world, 1).lens;
    }
    sp_editor_camera before = viewport->camera;
    viewport->sight = sp_editor_camera_sight(&viewport->camera, play->lens, viewport->sight.box);
    sp_viewport_point(editor, viewport, is_hovered);
    sp_viewport_steer(editor, viewport, is_hovered);
    viewport->sight = sp_editor_camera_sight(&viewport->camera, play->lens, viewport->sight.box);
    play->looks_around = play->looks_around || !sp_editor_camera_equal(&before, &viewport->camera);
}
