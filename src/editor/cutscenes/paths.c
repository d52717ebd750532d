// The cutscene in the viewport: the paths of the camera and the actors, whose keys can be dragged; and the bars and
// the subtitle, while the view is the camera's.
#include "editor/cutscenes/timeline.h"

#include "core/rounding.h"
#include "scene/transform.h"

static const double reach = 9;
static const double bar_share = 0.11;
static const sp_color dark = {0, 0, 0, 0.75};
static const sp_color white = {1, 1, 1, 1};

sp_pose sp_timeline_frame_of(sp_world *world, const sp_cutscene *cutscene, const sp_cutscene_track *track,
                             double seconds)
{
    sp_entity target = sp_cutscene_target(world, track);
    if (track->type == SP_TRACK_CAMERA) {
        sp_pose pose = sp_timeline_pose_at(world, cutscene, seconds, target);
        pose.scale = (sp_vec3){1, 1, 1};
        return pose;
    }
    const sp_node *node = sp_node_of(world, target);
    return sp_timeline_pose_at(world, cutscene, seconds, node ? node->parent : SP_NO_ENTITY);
}

static bool has_path(const sp_cutscene_track *track)
{
    return track->type == SP_TRACK_CAMERA || track->type == SP_TRACK_POSITION;
}

static sp_vec3 place_of(sp_world *world, const sp_cutscene *cutscene, const sp_cutscene_track *track,
                        const sp_cutscene_key *key)
{
    sp_pose frame = sp_timeline_frame_of(world, cutscene, track, key->seconds);
    return sp_pose_apply(&frame, key->value);
}

/// One at the eye would fill the picture.
static bool project(const sp_sight *sight, sp_vec3 place, sp_vec2 *point)
{
    return sp_vec3_distance(place, sight->view.position) > 0.3 && sp_sight_project(sight, place, point);
}

static bool find_key_at(sp_world *world, const sp_cutscene *cutscene, const sp_sight *sight, sp_key_place *found)
{
    double nearest = reach;
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        for (size_t i = 0; has_path(track) && i < track->keys.count; i++) {
            sp_vec2 point;
            if (project(sight, place_of(world, cutscene, track, &track->keys.items[i]), &point) &&
                sp_vec2_distance(point, sp_gui_mouse()) < nearest) {
                nearest = sp_vec2_distance(point, sp_gui_mouse());
                *found = (sp_key_place){(int)(track - cutscene->tracks.items), (int)i};
            }
        }
    }
    return nearest < reach;
}

/// The gizmo of an actor that stands on one of its keys comes first.
static bool is_on_gizmo(const sp_editor *editor, const sp_viewport *viewport)
{
    sp_gizmo gizmo;
    return sp_viewport_gizmo(editor, viewport, &gizmo) && sp_gizmo_handle_at(&gizmo, sp_gui_mouse()) != SP_HANDLE_NONE;
}

static bool press(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    sp_timeline *timeline = state;
    sp_world *world = editor->document->world;
    const sp_cutscene *cutscene = sp_timeline_cutscene(editor, timeline);
    if (!cutscene || timeline->preview.looks_through || is_on_gizmo(editor, hand->viewport) ||
        !find_key_at(world, cutscene, &hand->viewport->sight, &timeline->held)) {
        return false;
    }
    timeline->keys.count = 0;
    sp_timeline_select(timeline, timeline->held);
    timeline->held_start = place_of(world, cutscene, &cutscene->tracks.items[timeline->held.track],
                                    sp_timeline_key(cutscene, timeline->held));
    timeline->last_pointer = sp_gui_mouse();
    return true;
}

/// On the level, or with Shift up and down.
static bool find_dragged_place(const sp_sight *sight, sp_vec3 start, sp_vec2 from, sp_vec3 *place)
{
    if (sp_gui_shift() && !sight->is_flat) {
        *place = sp_vec3_add_scaled(start, SP_UP, (from.y - sp_gui_mouse().y) * sp_sight_unit(sight, start));
        return true;
    }
    return sp_sight_meet(sight, sp_gui_mouse(), start, sight->is_flat ? (sp_vec3){0, 0, 1} : SP_UP, place);
}

static void drag(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    sp_timeline *timeline = state;
    sp_arena *arena = &editor->arena;
    const sp_cutscene *cutscene = sp_timeline_cutscene(editor, timeline);
    const sp_cutscene_key *key = sp_timeline_key(cutscene, timeline->held);
    sp_vec3 place;
    if (!key || !hand->has_moved || sp_vec2_distance(timeline->last_pointer, sp_gui_mouse()) == 0 ||
        !find_dragged_place(&hand->viewport->sight, timeline->held_start, hand->start, &place)) {
        return;
    }
    timeline->last_pointer = sp_gui_mouse();
    sp_pose frame = sp_timeline_frame_of(editor->document->world, cutscene,
                                         &cutscene->tracks.items[timeline->held.track], key->seconds);
    sp_vec3 own = sp_pose_unapply(&frame, place);
    sp_value value = sp_value_vec3(arena, sp_vec3_round_to(own, 100));
    sp_editor_ask(editor, "cutscene.setKeys",
                  SP_TABLE(arena, {"cutscene", sp_value_text(timeline->name)},
                           {"keys", sp_timeline_selection(editor, timeline)},
                           {"fields", SP_TABLE(arena, {"Value", value})}),
                  hand->gesture);
}

static void draw_lens(const sp_sight *sight, const sp_view *view, sp_color color)
{
    double depth = 44 * sp_sight_unit(sight, view->position);
    double up = depth * tan(sp_radians(fmin(view->lens.fov_deg, 100)) / 2) * 0.7;
    sp_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        sp_vec3 corner = {(i == 1 || i == 2 ? 1 : -1) * up * 16 / 9, i < 2 ? up : -up, -depth};
        corners[i] = sp_vec3_add(view->position, sp_quat_rotate(view->rotation, corner));
    }
    for (int i = 0; i < 4; i++) {
        sp_sight_draw_line(sight, view->position, corners[i], color, 1.5);
        sp_sight_draw_line(sight, corners[i], corners[(i + 1) % 4], color, i == 0 ? 3 : 1.5);
    }
}

static void draw_path(sp_world *world, const sp_cutscene *cutscene, const sp_cutscene_track *track,
                      const sp_sight *sight)
{
    SP_EACH (const sp_cutscene_key, key, &track->keys) {
        const sp_cutscene_key *next = sp_cutscene_span(track, key->seconds).to;
        sp_vec3 from = place_of(world, cutscene, track, key);
        sp_vec3 to = place_of(world, cutscene, track, next);
        sp_color color = sp_track_looks[track->type].color;
        if (key->easing == SP_EASING_STEP) {
            sp_sight_draw_line(sight, from, to, (sp_color){color.r, color.g, color.b, 0.4}, 1);
        } else if (next != key) {
            sp_sight_draw_line(sight, from, to, dark, 4);
            sp_sight_draw_line(sight, from, to, color, 2);
        }
    }
}

static void draw_keys(sp_editor *editor, const sp_timeline *timeline, const sp_cutscene *cutscene, int track,
                      const sp_view_hand *hand)
{
    const sp_cutscene_track *lane = &cutscene->tracks.items[track];
    SP_EACH (const sp_cutscene_key, key, &lane->keys) {
        sp_key_place place = {track, (int)(key - lane->keys.items)};
        sp_vec2 point;
        if (!project(&hand->viewport->sight, place_of(editor->document->world, cutscene, lane, key), &point)) {
            continue;
        }
        bool is_lit = hand->is_hovered && sp_vec2_distance(point, sp_gui_mouse()) < reach;
        bool is_selected = sp_key_places_find(&timeline->keys, place) != NULL;
        sp_gui_draw_circle(point, is_lit ? 8.5 : 6.5, dark, 0);
        sp_gui_draw_circle(point, is_lit ? 7 : 5, is_selected ? white : sp_track_looks[lane->type].color, 0);
        sp_gui_name_point(sp_editor_format(editor, "Path key %d.%d", place.track, place.key), point);
        if (is_lit || is_selected) {
            const char *help = is_lit && !hand->is_held ? "  Drag it; with Shift, up and down" : "";
            sp_viewport_draw_label(sp_vec2_add(point, (sp_vec2){12, 8}),
                                   sp_editor_format(editor, "%g s%s", key->seconds, help));
        }
    }
}

static void draw_centred(sp_gui_box box, double y, const char *text)
{
    double width = fmin(sp_gui_text_width(text), box.max.x - box.min.x - 20);
    sp_vec2 corner = {(box.min.x + box.max.x - width) / 2, y};
    sp_gui_draw_box((sp_gui_box){{corner.x - 6, y - 2}, {corner.x + width + 6, y + 19}}, dark, 3, 0);
    sp_gui_draw_text(corner, white, text, width);
}

static void draw_screen(const sp_timeline *timeline, const sp_cutscene *cutscene, sp_gui_box box)
{
    double bar = bar_share * (box.max.y - box.min.y);
    if (timeline->preview.looks_through && cutscene->has_letterbox) {
        sp_gui_draw_box((sp_gui_box){box.min, {box.max.x, box.min.y + bar}}, (sp_color){0, 0, 0, 1}, 0, 0);
        sp_gui_draw_box((sp_gui_box){{box.min.x, box.max.y - bar}, box.max}, (sp_color){0, 0, 0, 1}, 0, 0);
    }
    if (timeline->preview.looks_through && !timeline->preview.plays) {
        draw_centred(box, box.min.y + 8, "The cutscene's camera. Fly to leave it; K keys the view.");
    }
    const char *subtitle = timeline->preview.poses ? sp_cutscene_subtitle(cutscene, timeline->seconds) : "";
    if (subtitle[0]) {
        draw_centred(box, box.max.y - bar - 26, subtitle);
    }
}

static void draw(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    const sp_timeline *timeline = state;
    sp_world *world = editor->document->world;
    const sp_sight *sight = &hand->viewport->sight;
    const sp_cutscene *cutscene = sp_timeline_cutscene(editor, timeline);
    if (!cutscene) {
        return;
    }
    draw_screen(timeline, cutscene, sight->box);
    if (timeline->preview.looks_through) {
        return;
    }
    sp_view view;
    sp_vec2 point;
    if (!sight->is_flat && sp_timeline_view_at(world, cutscene, timeline->seconds, &view) &&
        project(sight, view.position, &point)) {
        draw_lens(sight, &view, white);
    }
    SP_EACH (const sp_cutscene_track, track, &cutscene->tracks) {
        if (has_path(track)) {
            draw_path(world, cutscene, track, sight);
            draw_keys(editor, timeline, cutscene, (int)(track - cutscene->tracks.items), hand);
        }
    }
}

static bool hides_gizmo(const sp_editor *editor, const void *state)
{
    (void)editor;
    return ((const sp_timeline *)state)->preview.plays;
}

const sp_view_tool sp_timeline_tool = {.press = press,
                                       .drag = drag,
                                       .draw = draw,
                                       .hides_gizmo = hides_gizmo,
                                       .look = sp_timeline_look,
                                       .stage = sp_timeline_stage};
