// The cutscene editor's panel: its toolbar and its keys.
#include "editor/cutscenes/timeline.h"

#include "editor/panels.h"

static const double details_width = 290;
static const double least_height = 270;
static const double nudge_seconds = 0.1;

/// Undo, or another program, may have taken away what was open or selected.
static const sp_cutscene *keep_up(const sp_editor *editor, sp_timeline *timeline)
{
    const sp_cutscenes *all = sp_resource_get(editor->document->world, &sp_cutscenes_resource);
    if (!sp_timeline_cutscene(editor, timeline) && all->list.count > 0) {
        sp_timeline_open(timeline, all->list.items[0].name);
    }
    const sp_cutscene *cutscene = sp_timeline_cutscene(editor, timeline);
    for (size_t i = timeline->keys.count; i-- > 0;) {
        if (!sp_timeline_key(cutscene, timeline->keys.items[i])) {
            sp_array_erase(&timeline->keys, i, 1);
            timeline->grip = SP_TIMELINE_FREE;
        }
    }
    timeline->track = cutscene && (size_t)timeline->track < cutscene->tracks.count ? timeline->track : -1;
    return cutscene;
}

static void draw_chooser(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *open)
{
    const sp_cutscenes *all = sp_resource_get(editor->document->world, &sp_cutscenes_resource);
    sp_gui_next_width(146);
    if (!sp_gui_begin_combo("##Open cutscene", sp_or_empty(open->name))) {
        sp_gui_tooltip("Open another of the scene's cutscenes");
        return;
    }
    SP_EACH (const sp_cutscene, cutscene, &all->list) {
        const char *length = sp_editor_format(editor, "%.1f s", sp_cutscene_length(cutscene));
        if (sp_gui_choice(sp_or_empty(cutscene->name), length, cutscene == open)) {
            sp_timeline_open(timeline, cutscene->name);
        }
    }
    sp_gui_separator();
    if (sp_gui_choice("New Cutscene", NULL, false)) {
        sp_timeline_ask(editor, timeline, "cutscene.create", SP_EMPTY_TABLE);
    }
    sp_gui_end_combo();
}

static void draw_track_adder(sp_editor *editor, sp_timeline *timeline)
{
    if (sp_form_button(SP_ICON_ADD " Track##Add Track", "Add a track; an actor's is for the selected entity",
                       SP_BUTTON_PLAIN, 0)) {
        sp_gui_open_popup("tracks");
    }
    if (!sp_gui_begin_popup("tracks", 220)) {
        return;
    }
    const char *tag = sp_node_tag(editor->document->world, sp_document_active(editor->document));
    for (sp_cutscene_track_type type = 0; type <= SP_TRACK_EVENT; type++) {
        const char *target = type <= SP_TRACK_ANIMATION ? tag : "";
        if (sp_gui_choice(sp_track_looks[type].title, target, false)) {
            sp_timeline_ask(editor, timeline, "cutscene.addTrack",
                            SP_TABLE(&editor->arena, {"kind", sp_value_text(sp_track_looks[type].type)},
                                     {"target", sp_value_text(target)}));
        }
        sp_gui_tooltip(sp_track_looks[type].help);
    }
    sp_gui_end_popup();
}

static bool tool(const char *icon, const char *label, bool is_on)
{
    sp_gui_same_line_after(2);
    return sp_gui_tool(icon, label, is_on);
}

static void draw_transport(sp_timeline *timeline, const sp_cutscene *cutscene)
{
    bool plays = timeline->preview.plays;
    if (tool(SP_ICON_REWIND, "To the start (Home)", false)) {
        sp_timeline_seek(timeline, 0);
    }
    if (tool(plays ? SP_ICON_PAUSE : SP_ICON_PLAY, plays ? "Pause the preview (Space)" : "Preview (Space)", plays)) {
        sp_timeline_play_or_pause(timeline, cutscene);
    }
    if (tool(SP_ICON_EYE, "Look through the cutscene's camera", timeline->follows_camera)) {
        timeline->follows_camera = !timeline->follows_camera;
        sp_timeline_seek(timeline, timeline->seconds);
    }
    if (tool(SP_ICON_SCALE, "Zoom to fit (F)", false)) {
        timeline->wants_fit = true;
    }
}

static void draw_toolbar(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene)
{
    draw_chooser(editor, timeline, cutscene);
    draw_transport(timeline, cutscene);
    sp_gui_same_line_after(10);
    draw_track_adder(editor, timeline);
    sp_gui_same_line();
    if (sp_form_button(SP_ICON_CAMERA " Key View##Key View",
                       "A camera key at the playhead, from what the viewport sees (K)",
                       cutscene->tracks.count == 0 ? SP_BUTTON_PRIMARY : SP_BUTTON_PLAIN, 0)) {
        sp_timeline_key_view(editor, timeline);
    }
    sp_gui_same_line();
    sp_gui_push_disabled(editor->document->selection.count == 0);
    if (sp_form_button(SP_ICON_PERSON " Key Pose##Key Pose",
                       "Position and rotation keys at the playhead, from the selected entities as they stand (Shift+K)",
                       SP_BUTTON_PLAIN, 0)) {
        sp_timeline_key_pose(editor, timeline);
    }
    sp_gui_pop_disabled();
    sp_gui_push_disabled(timeline->keys.count == 0);
    if (tool(SP_ICON_TRASH, "Delete the selected keys (Delete)", false)) {
        sp_timeline_delete(editor, timeline);
    }
    sp_gui_pop_disabled();
}

/// It then means nothing to the rest of the editor.
static bool takes(sp_editor *editor, const char *chord)
{
    bool is_pressed = sp_gui_shortcut(chord, false);
    editor->holds_shortcuts = editor->holds_shortcuts || is_pressed;
    return is_pressed;
}

static void select_all(sp_timeline *timeline, const sp_cutscene *cutscene)
{
    for (int track = 0; (size_t)track < cutscene->tracks.count; track++) {
        for (sp_key_place at = {track, 0}; sp_timeline_key(cutscene, at); at.key++) {
            sp_timeline_select(timeline, at);
        }
    }
}

static void take_editing_keys(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene)
{
    bool cuts = takes(editor, "Ctrl+X") && timeline->keys.count > 0;
    if (cuts || takes(editor, "Ctrl+C")) {
        sp_timeline_copy(editor, timeline);
    }
    if (cuts || takes(editor, "Delete")) {
        sp_timeline_delete(editor, timeline);
    } else if (takes(editor, "Ctrl+V")) {
        sp_timeline_paste(editor, timeline);
    } else if (takes(editor, "Ctrl+D")) {
        sp_timeline_shift(editor, timeline, 1, true);
    } else if (takes(editor, "Ctrl+A")) {
        select_all(timeline, cutscene);
    } else if (takes(editor, "Escape")) {
        timeline->keys.count = 0;
        timeline->track = -1;
        timeline->preview.plays = false;
    }
}

static bool would_land_on_a_key(const sp_timeline *timeline, const sp_cutscene *cutscene, double by)
{
    SP_EACH (const sp_key_place, place, &timeline->keys) {
        const sp_cutscene_track *track = &cutscene->tracks.items[place->track];
        for (int key = 0; (size_t)key < track->keys.count; key++) {
            if (sp_key_times_meet(track->keys.items[key].seconds, track->keys.items[place->key].seconds + by) &&
                !sp_key_places_find(&timeline->keys, (sp_key_place){place->track, key})) {
                return true;
            }
        }
    }
    return false;
}

/// It hops over other keys, since landing on one would replace that. It stays if that leaves no room before the start.
static void nudge(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene, double step)
{
    double least = -INFINITY;
    SP_EACH (const sp_key_place, place, &timeline->keys) {
        least = fmax(least, -sp_timeline_key(cutscene, *place)->seconds);
    }
    double by = fmax(step, least);
    while (by > least && would_land_on_a_key(timeline, cutscene, by)) {
        by = fmax(by + step, least);
    }
    if (!would_land_on_a_key(timeline, cutscene, by)) {
        sp_timeline_shift(editor, timeline, by, false);
    }
}

static void take_moving_keys(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene)
{
    double by = nudge_seconds * (takes(editor, "Right") - takes(editor, "Left"));
    if (by != 0 && timeline->keys.count > 0) {
        nudge(editor, timeline, cutscene, by);
    } else if (by != 0) {
        sp_timeline_seek(timeline, timeline->seconds + by);
    } else if (takes(editor, "Home")) {
        sp_timeline_seek(timeline, 0);
    } else if (takes(editor, "End")) {
        sp_timeline_seek(timeline, sp_cutscene_length(cutscene));
    } else if (takes(editor, "F")) {
        timeline->wants_fit = true;
    } else if (sp_gui_area_is_hovered() && takes(editor, "Space")) { // Over the viewport, it flies.
        sp_timeline_play_or_pause(timeline, cutscene);
    }
}

static void draw_welcome(sp_editor *editor, sp_timeline *timeline)
{
    if (sp_gui_begin_area("welcome", (sp_vec2){0}, SP_AREA_PADDED)) {
        sp_gui_paragraph(SP_TONE_DIM, "This scene has no cutscene yet. Make one, key the camera at two times, and play "
                                      "it from a mission or a trigger (Tools > Mission Editor).");
        if (sp_form_button(SP_ICON_ADD " New Cutscene##New Cutscene", "Add a cutscene to the scene", SP_BUTTON_PRIMARY,
                           0)) {
            sp_timeline_ask(editor, timeline, "cutscene.create", SP_EMPTY_TABLE);
        }
        sp_gui_end_area();
    }
}

static void draw(sp_editor *editor, void *state)
{
    sp_timeline *timeline = state;
    const sp_cutscene *cutscene = keep_up(editor, timeline);
    if (sp_gui_area_is_hovered() && sp_gui_mouse_pressed(0)) {
        sp_editor_show(editor, &sp_cutscenes_panel); // The viewport is lent to the editor that was turned to last.
    }
    if (!cutscene) {
        draw_welcome(editor, timeline);
        return;
    }
    sp_vec2 corner = sp_gui_pen();
    double width = fmax(sp_gui_room().x - details_width, 0.6 * sp_gui_room().x);
    if (sp_gui_area_is_focused() && !sp_gui_has_popup() && timeline->grip == SP_TIMELINE_FREE) {
        take_editing_keys(editor, timeline, cutscene);
        take_moving_keys(editor, timeline, cutscene);
    }
    // The fields come first, so that what is being typed goes to its own key when a click selects another.
    sp_gui_set_pen((sp_vec2){corner.x + width, corner.y});
    if (sp_gui_begin_area("details", (sp_vec2){0}, SP_AREA_PADDED)) {
        sp_timeline_draw_details(editor, timeline, cutscene);
        sp_gui_end_area();
    }
    sp_gui_set_pen(corner);
    if (sp_gui_begin_area("sheet", (sp_vec2){width, 0}, SP_AREA_STILL)) {
        sp_gui_set_pen((sp_vec2){corner.x + 6, corner.y + 4});
        draw_toolbar(editor, timeline, cutscene);
        sp_gui_set_pen((sp_vec2){corner.x, corner.y + round(sp_gui_row_height()) + 8});
        sp_timeline_draw_lanes(editor, timeline, sp_timeline_cutscene(editor, timeline));
        sp_gui_end_area();
    }
    if (timeline->preview.is_stale) {
        sp_editor_wake(editor, 0);
    }
}

static void hear(void *context, const sp_notice *notice)
{
    sp_cutscene_preview_state *preview = &((sp_timeline *)context)->preview;
    preview->is_stale = preview->is_stale || notice->sections_changed;
    preview->poses = preview->poses && notice->entity_count == 0 && !notice->is_new_world;
}

static void init(sp_editor *editor, void *state)
{
    sp_timeline_open(state, "");
    sp_document_listen(editor->document, (sp_document_listener){hear, state});
}

static void deinit(sp_editor *editor, void *state)
{
    sp_timeline *timeline = state;
    sp_document_stop_listening(editor->document, state);
    free(timeline->name);
    free(timeline->copied);
    sp_array_deinit(&timeline->keys);
    sp_array_deinit(&timeline->requests);
    sp_form_memory_deinit(&timeline->memory);
}

static void show(sp_editor *editor, void *state, int parameter)
{
    editor->settings.bottom = fmax(editor->settings.bottom, least_height);
    sp_editor_show(editor, &sp_viewport_panel);
    sp_editor_show_own(editor, state, parameter);
}

static bool can_key(const sp_editor *editor, const void *state, int poses)
{
    return sp_editor_is_in_front(editor, &sp_cutscenes_panel) && sp_timeline_cutscene(editor, state) &&
           (!poses || editor->document->selection.count > 0);
}

static void key(sp_editor *editor, void *state, int poses)
{
    if (can_key(editor, state, poses)) {
        (poses ? sp_timeline_key_pose : sp_timeline_key_view)(editor, state);
    }
}

static const sp_editor_action actions[] = {
    {"Tools", "Cutscene Editor", .run = show},
    {NULL, "Key the View", "K", .run = key, .is_enabled = can_key},
    {NULL, "Key the Selection's Pose", "Shift+K", .run = key, .parameter = true, .is_enabled = can_key},
    {0},
};

static const sp_field fields[] = {
    SP_FIELD(sp_timeline, follows_camera, "followsCamera", .doc = "The viewport looks through the cutscene's camera."),
};

static const sp_timeline defaults = {.follows_camera = true, .zoom = 60};

const sp_panel sp_cutscenes_panel = {
    "Cutscenes",
    SP_ICON_CAMERA,
    SP_DOCK_BOTTOM,
    SP_TYPE(sp_timeline, "Cutscenes", fields, .defaults = &defaults, .doc = "The cutscene editor."),
    init,
    deinit,
    draw,
    sp_timeline_update,
    .actions = actions,
    .is_specialist = true,
    .tool = &sp_timeline_tool,
};
