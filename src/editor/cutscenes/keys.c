// What the cutscene editor asks to be done to keys.
#include "editor/cutscenes/timeline.h"

#include "core/rounding.h"
#include "editor/panels.h"
#include "reflect/get.h"
#include "reflect/patch.h"
#include "scene/transform.h"

const sp_cutscene *sp_timeline_cutscene(const sp_editor *editor, const sp_timeline *timeline)
{
    const sp_cutscenes *all = sp_resource_get(editor->document->world, &sp_cutscenes_resource);
    SP_EACH (const sp_cutscene, cutscene, &all->list) {
        if (sp_same_name(sp_or_empty(cutscene->name), sp_or_empty(timeline->name))) {
            return cutscene;
        }
    }
    return NULL;
}

const sp_cutscene_key *sp_timeline_key(const sp_cutscene *cutscene, sp_key_place place)
{
    if (!cutscene || (size_t)place.track >= cutscene->tracks.count) {
        return NULL;
    }
    const sp_cutscene_track *track = &cutscene->tracks.items[place.track];
    return (size_t)place.key < track->keys.count ? &track->keys.items[place.key] : NULL;
}

void sp_timeline_open(sp_timeline *timeline, const char *name)
{
    char *copy = sp_strdup(sp_or_empty(name));
    free(timeline->name);
    timeline->name = copy;
    timeline->keys.count = 0;
    timeline->track = -1;
    timeline->seconds = 0;
    timeline->wants_fit = true;
    timeline->grip = SP_TIMELINE_FREE;
    timeline->preview.plays = timeline->preview.looks_through = timeline->preview.poses = false;
    timeline->preview.is_stale = true;
}

void sp_timeline_select(sp_timeline *timeline, sp_key_place place)
{
    if (!sp_key_places_find(&timeline->keys, place)) {
        sp_array_push(&timeline->keys, place);
    }
    timeline->track = place.track;
}

sp_value sp_timeline_selection(sp_editor *editor, const sp_timeline *timeline)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_key_place, place, &timeline->keys) {
        sp_value_append(&editor->arena, &list, NULL, sp_key_place_to_value(&editor->arena, *place));
    }
    return list;
}

static void take_result(sp_timeline *timeline, const sp_value *result)
{
    const sp_value *name = sp_value_find(result, "name");
    const sp_value *track = sp_value_find(result, "track");
    const sp_value *keys = sp_value_find(result, "keys");
    const sp_value *parts = sp_value_find(result, "results");
    if (name && !sp_same_name(name->text, sp_or_empty(timeline->name))) {
        sp_timeline_open(timeline, name->text);
    }
    timeline->track = track ? (int)track->integer : timeline->track;
    for (uint32_t i = 0; keys && i < keys->count; i++) {
        sp_timeline_select(timeline, (sp_key_place){(int)sp_value_find(&keys->items[i], "track")->integer,
                                                    (int)sp_value_find(&keys->items[i], "key")->integer});
    }
    for (uint32_t i = 0; parts && i < parts->count; i++) {
        take_result(timeline, &parts->items[i]);
    }
}

static void warn_of_scripts(sp_editor *editor, const char *cutscene, const sp_value *scripts)
{
    if (scripts && scripts->count > 0) {
        sp_editor_say(editor, SP_TONE_WARNING,
                      "%s%s still names the cutscene \"%s\"; change it in Tools > Lua Pipeline", scripts->items[0].text,
                      scripts->count > 1 ? ", like other files," : "", cutscene);
    }
}

static void run_request(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_timeline *timeline = state;
    sp_timeline_request request = timeline->requests.items[0];
    sp_array_erase(&timeline->requests, 0, 1);
    sp_value result;
    if (sp_editor_run(editor, request.command, request.arguments, &result)) {
        timeline->keys.count = 0;
        warn_of_scripts(editor, timeline->name, sp_value_find(&result, "scripts"));
        take_result(timeline, &result);
    }
}

static void ask(sp_editor *editor, sp_timeline *timeline, const char *command, sp_value arguments)
{
    sp_array_push(&timeline->requests, (sp_timeline_request){command, sp_value_copy(&editor->arena, &arguments)});
    sp_editor_later(editor, run_request, timeline, 0);
}

void sp_timeline_ask(sp_editor *editor, sp_timeline *timeline, const char *command, sp_value arguments)
{
    if (!sp_same_name(command, "cutscene.create")) {
        sp_value_append(&editor->arena, &arguments, "cutscene", sp_value_text(timeline->name));
    }
    ask(editor, timeline, command, arguments);
}

/// Each of the list is the arguments of a cutscene.addKey, but for the cutscene.
static void ask_for_keys(sp_editor *editor, sp_timeline *timeline, const char *title, const sp_value *list)
{
    sp_arena *arena = &editor->arena;
    sp_value commands = SP_EMPTY_LIST;
    for (uint32_t i = 0; i < list->count; i++) {
        sp_value_append(arena, &list->items[i], "cutscene", sp_value_text(timeline->name));
        sp_value_append(arena, &commands, NULL,
                        SP_TABLE(arena, {"command", sp_value_text("cutscene.addKey")}, {"arguments", list->items[i]}));
    }
    ask(editor, timeline, "edit.batch", SP_TABLE(arena, {"title", sp_value_text(title)}, {"commands", commands}));
}

static sp_value tidy(sp_arena *arena, sp_vec3 v)
{
    return sp_value_vec3(arena, sp_vec3_round_to(v, 100));
}

static sp_value degrees_of(sp_arena *arena, sp_quat rotation)
{
    return tidy(arena, sp_vec3_scale(sp_quat_to_euler(rotation), sp_degrees(1)));
}

static sp_value key_at(sp_arena *arena, double seconds)
{
    return SP_TABLE(arena, {"Time", sp_value_number(sp_key_time(seconds))});
}

/// `track` is NULL for one that is yet to be made.
static sp_value view_key(sp_editor *editor, const sp_cutscene *cutscene, const sp_cutscene_track *track, double seconds,
                         const sp_view *view)
{
    sp_arena *arena = &editor->arena;
    sp_pose frame = track ? sp_timeline_frame_of(editor->document->world, cutscene, track, seconds) : SP_POSE_IDENTITY;
    sp_quat back = sp_quat_inverse(frame.rotation);
    sp_value key = key_at(arena, seconds);
    sp_value_append(arena, &key, "Value",
                    tidy(arena, sp_quat_rotate(back, sp_vec3_sub(view->position, frame.position))));
    sp_value_append(arena, &key, "Rotation", degrees_of(arena, sp_quat_mul(back, view->rotation)));
    bool is_usual = view->lens.fov_deg == editor->document->project->config.defaults.lens.fov_deg;
    sp_value_append(arena, &key, "FOV", is_usual ? SP_NIL : sp_value_number(round(10 * view->lens.fov_deg) / 10));
    return key;
}

static const sp_view *editors_view(const sp_editor *editor)
{
    return &((const sp_viewport *)sp_editor_state(editor, &sp_viewport_panel))->sight.view;
}

void sp_timeline_key_view(sp_editor *editor, sp_timeline *timeline)
{
    const sp_cutscene *cutscene = sp_timeline_cutscene(editor, timeline);
    const sp_cutscene_track *track = sp_cutscene_camera(cutscene, timeline->seconds);
    if (timeline->track >= 0 && (size_t)timeline->track < cutscene->tracks.count &&
        cutscene->tracks.items[timeline->track].type == SP_TRACK_CAMERA) {
        track = &cutscene->tracks.items[timeline->track];
    }
    sp_value key = view_key(editor, cutscene, track, timeline->seconds, editors_view(editor));
    sp_value_append(&editor->arena, &key, "LookAt", SP_NIL); // A key that it replaces may have had one.
    sp_timeline_ask(editor, timeline, "cutscene.addKey",
                    SP_TABLE(&editor->arena, {"track", sp_value_int(track ? track - cutscene->tracks.items : -1)},
                             {"fields", key}));
}

static sp_value pose_key(sp_arena *arena, sp_cutscene_track_type type, double seconds, const sp_pose *pose)
{
    sp_value key = key_at(arena, seconds);
    sp_value_append(arena, &key, "Value",
                    type == SP_TRACK_POSITION ? tidy(arena, pose->position) : degrees_of(arena, pose->rotation));
    return key;
}

void sp_timeline_key_pose(sp_editor *editor, sp_timeline *timeline)
{
    sp_arena *arena = &editor->arena;
    const sp_world *world = editor->document->world;
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_id, id, &editor->document->selection) {
        sp_entity entity = sp_node_find(world, *id);
        const char *tag = sp_node_tag(world, entity);
        const sp_transform *transform = sp_get(world, entity, &sp_transform_component);
        if (!transform || !tag[0] || !sp_entity_equal(sp_node_find_tag(world, tag), entity)) {
            sp_editor_say(editor, SP_TONE_WARNING, "tracks find actors by name: give \"%s\" one of its own (F2)", tag);
            return;
        }
        for (sp_cutscene_track_type type = SP_TRACK_POSITION; type <= SP_TRACK_ROTATION; type++) {
            sp_value_append(arena, &list, NULL,
                            SP_TABLE(arena, {"kind", sp_value_text(sp_track_looks[type].type)},
                                     {"target", sp_value_text(tag)},
                                     {"fields", pose_key(arena, type, timeline->seconds, &transform->local)}));
        }
    }
    ask_for_keys(editor, timeline, "Key Pose", &list);
}

static sp_pose pose_between(const sp_world *world, const sp_cutscene_track *track, double seconds)
{
    sp_key_span span = sp_cutscene_span(track, seconds);
    if (!span.from) {
        const sp_transform *transform = sp_get(world, sp_cutscene_target(world, track), &sp_transform_component);
        return transform ? transform->local : SP_POSE_IDENTITY;
    }
    return (sp_pose){.position = sp_vec3_lerp(span.from->value, span.to->value, span.share),
                     .rotation =
                         sp_quat_slerp(sp_quat_from_euler(sp_vec3_scale(span.from->value, sp_radians(1))),
                                       sp_quat_from_euler(sp_vec3_scale(span.to->value, sp_radians(1))), span.share)};
}

void sp_timeline_add_key(sp_editor *editor, sp_timeline *timeline, int track, double seconds)
{
    sp_arena *arena = &editor->arena;
    const sp_cutscene *cutscene = sp_timeline_cutscene(editor, timeline);
    const sp_cutscene_track *lane = &cutscene->tracks.items[track];
    sp_value key = key_at(arena, seconds);
    if (lane->type <= SP_TRACK_ROTATION) {
        sp_pose pose = pose_between(editor->document->world, lane, seconds);
        key = pose_key(arena, lane->type, seconds, &pose);
    } else if (lane->type == SP_TRACK_CAMERA) {
        key = view_key(editor, cutscene, lane, seconds, editors_view(editor));
    }
    sp_timeline_ask(editor, timeline, "cutscene.addKey",
                    SP_TABLE(arena, {"track", sp_value_int(track)}, {"fields", key}));
}

void sp_timeline_copy(sp_editor *editor, sp_timeline *timeline)
{
    sp_arena *arena = &editor->arena;
    const sp_cutscene *cutscene = sp_timeline_cutscene(editor, timeline);
    double first = INFINITY;
    SP_EACH (const sp_key_place, place, &timeline->keys) {
        first = fmin(first, sp_timeline_key(cutscene, *place)->seconds);
    }
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (const sp_key_place, place, &timeline->keys) {
        const sp_cutscene_track *track = &cutscene->tracks.items[place->track];
        sp_cutscene_key key = *sp_timeline_key(cutscene, *place);
        key.seconds -= first;
        sp_value_append(arena, &list, NULL,
                        SP_TABLE(arena, {"track", sp_value_int(place->track)},
                                 {"kind", sp_value_text(sp_track_looks[track->type].type)},
                                 {"target", sp_value_text(track->target)},
                                 {"fields", sp_object_get(&sp_cutscene_key_type, &key, arena)}));
    }
    if (list.count > 0) {
        free(timeline->copied);
        timeline->copied = sp_value_clone(&list);
    }
}

/// Whether the track that a key was copied from, or one like it, is in that place.
static bool has_own_track(const sp_cutscene *cutscene, const sp_value *copied)
{
    size_t index = (size_t)sp_value_find(copied, "track")->integer;
    const sp_cutscene_track *track = index < cutscene->tracks.count ? &cutscene->tracks.items[index] : NULL;
    return track && sp_same_name(sp_track_looks[track->type].type, sp_value_find(copied, "kind")->text) &&
           sp_same_name(sp_or_empty(track->target), sp_value_find(copied, "target")->text);
}

void sp_timeline_paste(sp_editor *editor, sp_timeline *timeline)
{
    if (!timeline->copied) {
        return;
    }
    sp_value list = sp_value_copy(&editor->arena, timeline->copied);
    for (sp_value *item = list.items; item < list.items + list.count; item++) {
        sp_value *fields = sp_value_find(item, "fields");
        double seconds = timeline->seconds + sp_value_as_number(sp_value_find(fields, "Time"));
        sp_value_put(&editor->arena, fields, "Time", sp_value_number(sp_key_time(seconds)));
        if (!has_own_track(sp_timeline_cutscene(editor, timeline), item)) {
            *item = sp_value_without(&editor->arena, item, "track");
        }
    }
    ask_for_keys(editor, timeline, "Paste Keys", &list);
}

void sp_timeline_shift(sp_editor *editor, sp_timeline *timeline, double by, bool copies)
{
    if (timeline->keys.count > 0 && by != 0) {
        sp_timeline_ask(editor, timeline, "cutscene.moveKeys",
                        SP_TABLE(&editor->arena, {"keys", sp_timeline_selection(editor, timeline)},
                                 {"by", sp_value_number(by)}, {"copy", sp_value_bool(copies)}));
    }
}

void sp_timeline_delete(sp_editor *editor, sp_timeline *timeline)
{
    if (timeline->keys.count > 0) {
        sp_timeline_ask(editor, timeline, "cutscene.deleteKeys",
                        SP_TABLE(&editor->arena, {"keys", sp_timeline_selection(editor, timeline)}));
    } else if (timeline->track >= 0) {
        sp_timeline_ask(editor, timeline, "cutscene.deleteTrack",
                        SP_TABLE(&editor->arena, {"track", sp_value_int(timeline->track)}));
    }
    timeline->track = -1; // So that a second Delete takes nothing more.
}
