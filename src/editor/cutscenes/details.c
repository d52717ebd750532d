// The fields of the selected keys, or else of the selected track, or else of the cutscene.
#include "editor/cutscenes/timeline.h"

#include "anim/holder.h"
#include "anim/rig.h"
#include "editor/panels.h"
#include "reflect/get.h"

#include <string.h>

static sp_value fields_of(sp_editor *editor, const char *path, const sp_value *value)
{
    return SP_TABLE(&editor->arena, {strchr(path, '.') + 1, value ? *value : SP_NIL});
}

static void ask_to_change(const sp_form *form, const char *command, sp_pair subject, const char *path,
                          const sp_value *value)
{
    sp_editor *editor = form->editor;
    const sp_timeline *timeline = sp_editor_state(editor, &sp_cutscenes_panel);
    sp_editor_ask(editor, command,
                  SP_TABLE(&editor->arena, {"cutscene", sp_value_text(timeline->name)},
                           {"fields", fields_of(editor, path, value)}, subject),
                  sp_form_gesture(form, path));
}

static void change_keys(const sp_form *form, const char *path, const sp_value *value)
{
    const sp_timeline *timeline = sp_editor_state(form->editor, &sp_cutscenes_panel);
    ask_to_change(form, "cutscene.setKeys", (sp_pair){"keys", sp_timeline_selection(form->editor, timeline)}, path,
                  value);
}

static void change_track(const sp_form *form, const char *path, const sp_value *value)
{
    const sp_timeline *timeline = sp_editor_state(form->editor, &sp_cutscenes_panel);
    ask_to_change(form, "cutscene.setTrack", (sp_pair){"track", sp_value_int(timeline->track)}, path, value);
}

static void change_cutscene(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    if (strcmp(path, "Cutscene.Name") == 0) {
        sp_timeline_ask(editor, sp_editor_state(editor, &sp_cutscenes_panel), "cutscene.set",
                        SP_TABLE(&editor->arena, {"fields", fields_of(editor, path, value)}));
    } else {
        ask_to_change(form, "cutscene.set", (sp_pair){0}, path, value);
    }
}

static void add_clips_of(const sp_rig *rig, sp_names *names)
{
    for (size_t i = 0; rig && i < rig->model->clips.count; i++) {
        sp_array_push(names, sp_strdup(sp_or_empty(rig->model->clips.items[i].name)));
    }
}

static void list_clips(sp_editor *editor, const void *track, sp_names *names)
{
    sp_world *world = editor->document->world;
    const sp_mesh *mesh = sp_get(world, sp_model_holder(world, sp_cutscene_target(world, track)), &sp_mesh_component);
    sp_rig *rig = mesh ? sp_rig_of(world, mesh->file_path) : NULL;
    if (!rig) {
        return;
    }
    SP_EACH (const sp_created_clip, clip, &mesh->created_clips) {
        sp_array_push(names, sp_strdup(sp_or_empty(clip->name)));
    }
    add_clips_of(rig, names);
    sp_names moves = {0};
    add_clips_of(sp_rig_of(world, SP_KIT_MOVES), &moves);
    SP_EACH (char *, move, &moves) {
        sp_cue cue;
        sp_error err;
        if (sp_rig_find_cue(world, sp_rig_of(world, mesh->file_path), mesh, *move, &cue, &err)) {
            sp_array_push(names, sp_strdup(*move));
        }
    }
    sp_names_deinit(&moves);
}

static void draw_heading(const char *text)
{
    sp_gui_push_font(SP_FONT_BOLD);
    sp_gui_text(SP_TONE_TEXT, text);
    sp_gui_pop_font();
}

static void draw_own_fields(const sp_form_subject *key, const sp_cutscene_track *track)
{
    static const char *const shown[SP_TRACK_EVENT + 1][7] = {
        [SP_TRACK_POSITION] = {"Easing", "Value"},
        [SP_TRACK_ROTATION] = {"Easing", "Value"},
        [SP_TRACK_ANIMATION] = {"Clip", "Loop", "Speed", "FadeTime"},
        [SP_TRACK_CAMERA] = {"Easing", "LookAt", "FOV", "Value", "Rotation", "LookHeight"},
        [SP_TRACK_AUDIO] = {"Sound", "Volume"},
        [SP_TRACK_SUBTITLE] = {"Text", "Duration"},
        [SP_TRACK_EVENT] = {"Text"},
    };
    bool faces_entity = sp_value_find(&key->values, "LookAt")->text[0] != 0;
    for (const char *const *name = shown[track->type]; *name; name++) {
        if (strcmp(*name, "Clip") == 0) {
            sp_form_offer(key, *name, list_clips, track);
        } else if (strcmp(*name, "LookAt") == 0) {
            sp_form_offer(key, *name, sp_list_tags, NULL);
        } else if (strcmp(*name, faces_entity ? "Rotation" : "LookHeight") != 0) {
            sp_form_show(key, *name);
        }
    }
}

static void draw_keys(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene)
{
    sp_key_place last = timeline->keys.items[timeline->keys.count - 1];
    const sp_cutscene_track *track = &cutscene->tracks.items[last.track];
    bool are_alike = true;
    SP_EACH (const sp_key_place, place, &timeline->keys) {
        are_alike = are_alike && cutscene->tracks.items[place->track].type == track->type;
    }
    sp_form form = {editor, &timeline->memory, change_keys};
    sp_form_subject key = {&form, "Key", &sp_cutscene_key_type,
                           sp_object_get(&sp_cutscene_key_type, sp_timeline_key(cutscene, last), &editor->arena)};
    sp_gui_push_id(sp_editor_format(editor, "%d.%d", last.track, last.key));
    if (timeline->keys.count == 1) {
        draw_heading(sp_editor_format(editor, "%s key", sp_track_looks[track->type].title));
        sp_form_show(&key, "Time");
    } else {
        draw_heading(sp_editor_format(editor, "%zu keys: a change goes to all", timeline->keys.count));
    }
    if (are_alike) {
        draw_own_fields(&key, track);
    } else {
        sp_form_show(&key, "Easing");
    }
    sp_gui_pop_id();
}

static void draw_track(sp_editor *editor, sp_timeline *timeline, const sp_cutscene_track *track)
{
    const sp_track_look *look = &sp_track_looks[track->type];
    draw_heading(sp_editor_format(editor, "%s track", look->title));
    if (track->type < SP_TRACK_SUBTITLE) {
        sp_form form = {editor, &timeline->memory, change_track};
        sp_form_offer(&(sp_form_subject){&form, "Track", &sp_cutscene_track_fields_type,
                                         SP_TABLE(&editor->arena, {"Target", sp_value_text(track->target)})},
                      "Target", sp_list_tags, NULL);
    }
    sp_gui_paragraph(SP_TONE_DIM, look->help);
    if (sp_form_button(SP_ICON_TRASH " Delete Track##Delete Track", "With all its keys (Delete)", SP_BUTTON_PLAIN, 0)) {
        sp_timeline_delete(editor, timeline);
    }
}

static void draw_cutscene(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene)
{
    static const char *const shown[] = {"Name", "Duration", "Letterbox", "Skippable", "LockControl", "Loop"};
    sp_cutscene bare = *cutscene;
    bare.tracks.count = 0;
    sp_form form = {editor, &timeline->memory, change_cutscene};
    sp_form_subject subject = {&form, "Cutscene", &sp_cutscene_type,
                               sp_object_get(&sp_cutscene_type, &bare, &editor->arena)};
    for (size_t i = 0; i < SP_COUNT(shown); i++) {
        sp_form_show(&subject, shown[i]);
    }
    if (sp_form_button(SP_ICON_TRASH " Delete Cutscene##Delete Cutscene", "Ctrl+Z brings it back", SP_BUTTON_PLAIN,
                       0)) {
        sp_timeline_ask(editor, timeline, "cutscene.delete", SP_EMPTY_TABLE);
    }
}

void sp_timeline_draw_details(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene)
{
    if (timeline->keys.count > 0) {
        draw_keys(editor, timeline, cutscene);
    } else if (timeline->track >= 0) {
        draw_track(editor, timeline, &cutscene->tracks.items[timeline->track]);
    } else {
        draw_cutscene(editor, timeline, cutscene);
    }
}
