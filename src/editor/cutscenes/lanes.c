// The ruler and the lanes, and what the mouse does there.
#include "editor/cutscenes/timeline.h"

#include "core/path.h"
#include "editor/map_tools.h"

const sp_track_look sp_track_looks[SP_TRACK_EVENT + 1] = {
    {"Position", "POSITION", SP_ICON_MOVE, "Moves the target from key to key.", {0.45, 0.82, 0.5, 1}},
    {"Rotation", "ROTATION", SP_ICON_ROTATE, "Turns the target, the shorter way.", {0.4, 0.78, 0.85, 1}},
    {"Animation", "ANIMATION", SP_ICON_PERSON, "Plays clips on the target.", {0.78, 0.58, 0.95, 1}},
    {"Camera", "CAMERA", SP_ICON_CAMERA, "The view. With a target, it rides on that.", {1, 0.72, 0.3, 1}},
    {"Audio", "AUDIO", SP_ICON_SOUND, "Plays sounds, from the target if it has one.", {0.95, 0.52, 0.6, 1}},
    {"Subtitle", "SUBTITLE", SP_ICON_FONT, "Shows words at the bottom.", {0.55, 0.68, 1, 1}},
    {"Event", "EVENT", SP_ICON_CODE, "Sends CutsceneEvent to scripts.", {0.85, 0.85, 0.5, 1}},
};

static const double names_width = 176;
static const double ruler_height = 22;
static const double lane_height = 25;
static const double inset = 12;
static const double key_radius = 6.5;
static const double snap_reach = 6;
static const sp_color white = {1, 1, 1, 1};

/// One frame's.
typedef struct sheet {
    sp_editor *editor;
    sp_timeline *timeline;
    const sp_cutscene *cutscene;
    double left, right; ///< Of the part that shows time.
    double top;         ///< Of the first lane.
} sheet;

static double x_of(const sheet *s, double seconds)
{
    return s->left + inset + (seconds - s->timeline->left_seconds) * s->timeline->zoom;
}

static double seconds_at(const sheet *s, double x)
{
    return s->timeline->left_seconds + (x - s->left - inset) / s->timeline->zoom;
}

static sp_vec2 point_of(const sheet *s, int track, double seconds)
{
    return (sp_vec2){x_of(s, seconds), s->top + (track + 0.5) * lane_height};
}

/// The least round number of seconds that takes this many points.
static double step_for(const sheet *s, double points)
{
    double least = points / s->timeline->zoom;
    double decade = pow(10, floor(log10(least)));
    return decade * (least <= decade ? 1 : (least <= 5 * decade ? 5 : 10));
}

/// To a key that is not being moved, or else to a round time; with Ctrl, to nothing.
static double snapped(const sheet *s, double seconds, bool to_selected)
{
    double step = step_for(s, 4);
    double best = round(seconds / step) * step;
    double nearest = snap_reach / s->timeline->zoom;
    SP_EACH (const sp_cutscene_track, track, &s->cutscene->tracks) {
        SP_EACH (const sp_cutscene_key, key, &track->keys) {
            sp_key_place place = {(int)(track - s->cutscene->tracks.items), (int)(key - track->keys.items)};
            if (fabs(key->seconds - seconds) < nearest &&
                (to_selected || !sp_key_places_find(&s->timeline->keys, place))) {
                nearest = fabs(key->seconds - seconds);
                best = key->seconds;
            }
        }
    }
    return sp_key_time(sp_gui_ctrl() ? seconds : best);
}

/// How far the selected keys' ghosts are from them.
static double dragged_by(const sheet *s)
{
    const sp_timeline *timeline = s->timeline;
    const sp_cutscene_key *held = sp_timeline_key(s->cutscene, timeline->held);
    if (timeline->grip != SP_TIMELINE_KEYS || !held || !sp_gui_mouse_dragged(0)) {
        return 0;
    }
    double wanted = held->seconds + (sp_gui_mouse().x - timeline->grip_start.x) / timeline->zoom;
    double by = snapped(s, wanted, false) - held->seconds;
    SP_EACH (const sp_key_place, place, &timeline->keys) {
        by = fmax(by, -sp_timeline_key(s->cutscene, *place)->seconds);
    }
    return by;
}

static int track_at(const sheet *s, sp_vec2 point)
{
    double row = floor((point.y - s->top) / lane_height);
    return row >= 0 && row < (double)s->cutscene->tracks.count ? (int)row : -1;
}

/// Its `key` is -1 if there is none.
static sp_key_place key_at(const sheet *s, sp_vec2 point)
{
    sp_key_place found = {track_at(s, point), -1};
    double nearest = key_radius + 2;
    for (sp_key_place at = {found.track, 0}; sp_timeline_key(s->cutscene, at); at.key++) {
        double distance = fabs(x_of(s, sp_timeline_key(s->cutscene, at)->seconds) - point.x);
        if (distance <= nearest) {
            nearest = distance;
            found = at;
        }
    }
    return found;
}

static sp_gui_box dragged_box(const sp_timeline *timeline)
{
    sp_vec2 a = timeline->grip_start;
    sp_vec2 b = sp_gui_mouse();
    return (sp_gui_box){{fmin(a.x, b.x), fmin(a.y, b.y)}, {fmax(a.x, b.x), fmax(a.y, b.y)}};
}

static void select_in_box(const sheet *s)
{
    sp_gui_box box = dragged_box(s->timeline);
    box.min.y -= key_radius;
    box.max.y += key_radius;
    for (int track = 0; (size_t)track < s->cutscene->tracks.count; track++) {
        for (sp_key_place at = {track, 0}; sp_timeline_key(s->cutscene, at); at.key++) {
            if (sp_gui_box_holds(box, point_of(s, track, sp_timeline_key(s->cutscene, at)->seconds))) {
                sp_timeline_select(s->timeline, at);
            }
        }
    }
}

static void press_lanes(const sheet *s)
{
    sp_timeline *timeline = s->timeline;
    sp_key_place place = key_at(s, sp_gui_mouse());
    const sp_key_place *selected = sp_key_places_find(&timeline->keys, place);
    bool adds = sp_gui_shift() || sp_gui_ctrl();
    timeline->grip_start = sp_gui_mouse();
    timeline->keys.count = adds || selected ? timeline->keys.count : 0;
    if (selected && adds) {
        sp_array_erase(&timeline->keys, (size_t)(selected - timeline->keys.items), 1);
    } else if (place.key >= 0) {
        sp_timeline_select(timeline, place);
        timeline->held = place;
        timeline->grip = SP_TIMELINE_KEYS;
        if (sp_gui_mouse_double_clicked()) {
            sp_timeline_seek(timeline, sp_timeline_key(s->cutscene, place)->seconds);
        }
    } else if (place.track >= 0 && sp_gui_mouse_double_clicked()) {
        sp_timeline_add_key(s->editor, timeline, place.track, snapped(s, seconds_at(s, sp_gui_mouse().x), true));
    } else {
        timeline->track = adds ? timeline->track : -1;
        timeline->grip = SP_TIMELINE_BOX;
    }
}

static void release(const sheet *s)
{
    sp_timeline *timeline = s->timeline;
    if (timeline->grip == SP_TIMELINE_KEYS && sp_gui_mouse_dragged(0)) {
        sp_timeline_shift(s->editor, timeline, dragged_by(s), sp_gui_alt());
    } else if (timeline->grip == SP_TIMELINE_KEYS && !sp_gui_shift() && !sp_gui_ctrl()) {
        timeline->keys.count = 0;
        sp_timeline_select(timeline, timeline->held);
    } else if (timeline->grip == SP_TIMELINE_BOX && sp_gui_mouse_dragged(0)) {
        select_in_box(s);
    }
    timeline->grip = SP_TIMELINE_FREE;
}

static void go_on(const sheet *s)
{
    sp_timeline *timeline = s->timeline;
    s->editor->holds_shortcuts = s->editor->holds_shortcuts || timeline->grip != SP_TIMELINE_FREE;
    if (sp_gui_key_pressed("Escape")) {
        timeline->grip = SP_TIMELINE_FREE;
    } else if (timeline->grip == SP_TIMELINE_PAN) {
        timeline->left_seconds = fmax(timeline->left_seconds - sp_gui_mouse_motion().x / timeline->zoom, 0);
        timeline->grip = sp_gui_mouse_down(1) || sp_gui_mouse_down(2) ? SP_TIMELINE_PAN : SP_TIMELINE_FREE;
    } else if (timeline->grip == SP_TIMELINE_SCRUB) {
        double seconds = snapped(s, seconds_at(s, sp_gui_mouse().x), true);
        if (seconds != timeline->seconds || sp_gui_mouse_pressed(0)) {
            sp_timeline_seek(timeline, seconds);
        }
    }
    if (timeline->grip != SP_TIMELINE_PAN && !sp_gui_mouse_down(0)) {
        release(s);
    }
}

/// Over the last widget.
static void zoom_or_pan(const sheet *s, bool zooms)
{
    sp_timeline *timeline = s->timeline;
    if (!sp_gui_item_is_hovered() || timeline->grip != SP_TIMELINE_FREE) {
        return;
    }
    if (zooms && sp_gui_wheel() != 0) {
        double pinned = seconds_at(s, sp_gui_mouse().x);
        timeline->zoom = sp_clamp(timeline->zoom * pow(1.25, sp_gui_wheel()), SP_LEAST_TIME_ZOOM, SP_MOST_TIME_ZOOM);
        timeline->left_seconds = fmax(timeline->left_seconds + pinned - seconds_at(s, sp_gui_mouse().x), 0);
    }
    if (sp_gui_mouse_pressed(1) || sp_gui_mouse_pressed(2)) {
        timeline->grip = SP_TIMELINE_PAN;
    }
}

static void draw_diamond(const sheet *s, sp_vec2 at, double radius, sp_color color, double thickness)
{
    const sp_vec2 corners[] = {
        {at.x, at.y - radius}, {at.x + radius, at.y}, {at.x, at.y + radius}, {at.x - radius, at.y}};
    if (at.x >= s->left) {
        sp_gui_draw_polygon(corners, SP_COUNT(corners), color, thickness);
    }
}

/// The way to the next key, as its easing shapes it.
static void draw_curve(const sheet *s, const sp_cutscene_track *track, const sp_cutscene_key *key, double next,
                       double y)
{
    sp_vec2 points[17];
    const double steps = 16;
    size_t count = 0;
    double from = fmax(key->seconds, seconds_at(s, s->left));
    for (; from < next && count < SP_COUNT(points); count++) {
        double seconds = sp_lerp(from, next, (double)count / steps);
        double share =
            count + 1 < SP_COUNT(points) ? sp_cutscene_span(track, seconds).share : key->easing != SP_EASING_STEP;
        points[count] = (sp_vec2){x_of(s, seconds), y + 7 - 14 * share};
    }
    sp_gui_draw_path(points, count, sp_map_faded(sp_track_looks[track->type].color, 0.6), 1.5);
}

static const char *words_of(const sp_cutscene_track *track, const sp_cutscene_key *key)
{
    if (track->type == SP_TRACK_ANIMATION) {
        return sp_is_empty(key->clip) ? "(its usual moves)" : key->clip;
    }
    return track->type == SP_TRACK_AUDIO ? sp_path_name(sp_or_empty(key->sound)) : sp_or_empty(key->text);
}

static void draw_stretch(const sheet *s, const sp_cutscene_track *track, const sp_cutscene_key *key, double y)
{
    double next = sp_cutscene_span(track, key->seconds).to->seconds;
    if (track->type <= SP_TRACK_ROTATION || track->type == SP_TRACK_CAMERA) {
        draw_curve(s, track, key, next, y);
        return;
    }
    double from = fmax(x_of(s, key->seconds), s->left);
    double to = next > key->seconds ? x_of(s, next) : s->right;
    to = track->type == SP_TRACK_SUBTITLE ? fmin(to, x_of(s, key->seconds + key->duration)) : to;
    if (to > from && (track->type == SP_TRACK_SUBTITLE || track->type == SP_TRACK_ANIMATION)) {
        sp_gui_draw_box((sp_gui_box){{from, y - 9}, {to, y + 9}}, sp_map_faded(sp_track_looks[track->type].color, 0.22),
                        3, 0);
    }
    if (to - from > 36) {
        sp_gui_draw_text((sp_vec2){from + 10, y - 8}, sp_gui_color(SP_TONE_TEXT), words_of(track, key), to - from - 18);
    }
}

static void draw_keys(const sheet *s, int index, sp_key_place hovered, double by)
{
    const sp_cutscene_track *track = &s->cutscene->tracks.items[index];
    SP_EACH (const sp_cutscene_key, key, &track->keys) {
        if (x_of(s, key->seconds) < s->right) {
            draw_stretch(s, track, key, point_of(s, index, 0).y);
        }
    }
    SP_EACH (const sp_cutscene_key, key, &track->keys) {
        sp_key_place place = {index, (int)(key - track->keys.items)};
        sp_vec2 at = point_of(s, index, key->seconds);
        bool is_selected = sp_key_places_find(&s->timeline->keys, place) != NULL;
        bool is_leaving = is_selected && by != 0 && !sp_gui_alt();
        double radius = key_radius + (hovered.track == index && hovered.key == place.key ? 1.5 : 0);
        draw_diamond(s, at, radius, sp_map_faded(sp_track_looks[track->type].color, is_leaving ? 0.3 : 1), 0);
        if (is_selected) {
            draw_diamond(s, point_of(s, index, key->seconds + by), radius + 1, white, 2);
        }
        sp_gui_name_point(sp_editor_format(s->editor, "Key %d.%d", index, place.key), at);
    }
}

static void draw_name(const sheet *s, int index)
{
    const sp_cutscene_track *track = &s->cutscene->tracks.items[index];
    const sp_track_look *look = &sp_track_looks[track->type];
    bool needs_target = track->type <= SP_TRACK_ANIMATION || !sp_is_empty(track->target);
    bool is_lost = needs_target && sp_entity_is_null(sp_cutscene_target(s->editor->document->world, track));
    sp_vec2 corner = {s->left - names_width, s->top + index * lane_height};
    sp_gui_set_pen(corner);
    if (sp_gui_hot_spot(sp_editor_format(s->editor, "Track %d", index), (sp_vec2){names_width - 26, lane_height})) {
        s->timeline->keys.count = 0;
        s->timeline->track = index;
    }
    sp_gui_tooltip(is_lost ? "Its target is not in the scene. Click here, and choose one." : look->help);
    if (sp_gui_item_is_hovered()) {
        sp_gui_draw_box(sp_gui_item_box(), sp_map_faded(white, 0.05), 0, 0);
    }
    const char *title =
        sp_is_empty(track->target) ? look->title : sp_editor_format(s->editor, "%s: %s", track->target, look->title);
    sp_gui_draw_text((sp_vec2){corner.x + 8, corner.y + 4}, is_lost ? sp_gui_color(SP_TONE_WARNING) : look->color,
                     is_lost ? SP_ICON_WARNING : look->icon, 0);
    sp_gui_draw_text((sp_vec2){corner.x + 28, corner.y + 4}, sp_gui_color(SP_TONE_TEXT), title, names_width - 54);
    sp_gui_set_pen((sp_vec2){s->left - 26, corner.y});
    if (sp_gui_hot_spot(sp_editor_format(s->editor, "Add key %d", index), (sp_vec2){24, lane_height})) {
        sp_timeline_add_key(s->editor, s->timeline, index, s->timeline->seconds);
    }
    sp_gui_tooltip("Add a key at the playhead; or double-click the lane");
    sp_gui_draw_text((sp_vec2){s->left - 20, corner.y + 4},
                     sp_gui_color(sp_gui_item_is_hovered() ? SP_TONE_TEXT : SP_TONE_DIM), SP_ICON_ADD, 0);
}

static void draw_upright(const sheet *s, double seconds, double top, double bottom, sp_color color, double thickness)
{
    double x = round(x_of(s, seconds));
    if (x >= s->left && x <= s->right) {
        sp_gui_draw_line((sp_vec2){x, top}, (sp_vec2){x, bottom}, color, thickness);
    }
}

static void draw_marks(const sheet *s, double top, double bottom, bool has_numbers)
{
    double step = step_for(s, 44);
    double first = ceil(s->timeline->left_seconds / step);
    for (int i = 0; x_of(s, (first + i) * step) < s->right; i++) {
        double seconds = (first + i) * step;
        draw_upright(s, seconds, top, bottom, sp_map_faded(white, has_numbers ? 0.25 : 0.06), 1);
        if (has_numbers) {
            const char *text = sp_editor_format(s->editor, "%g s", sp_key_time(seconds));
            if (x_of(s, seconds) + 5 + sp_gui_text_width(text) <= s->right) {
                sp_gui_draw_text((sp_vec2){x_of(s, seconds) + 5, top + 2}, sp_gui_color(SP_TONE_DIM), text, 0);
            }
            sp_gui_name_point(text, (sp_vec2){x_of(s, seconds), (top + bottom) / 2});
        }
    }
}

static void draw_ruler(const sheet *s)
{
    sp_timeline *timeline = s->timeline;
    sp_vec2 corner = sp_gui_pen();
    sp_gui_set_pen((sp_vec2){s->left, corner.y});
    sp_gui_hot_spot("Ruler", (sp_vec2){s->right - s->left, ruler_height});
    sp_gui_tooltip("Drag to scrub. The wheel zooms, and a right drag pans.");
    zoom_or_pan(s, true);
    if (sp_gui_item_is_hovered() && sp_gui_mouse_pressed(0)) {
        timeline->grip = SP_TIMELINE_SCRUB;
        timeline->preview.plays = false;
    }
    sp_gui_box box = sp_gui_item_box();
    sp_gui_draw_box((sp_gui_box){corner, box.max}, sp_gui_color(SP_TONE_RAISED), 0, 0);
    draw_marks(s, box.min.y, box.max.y, true);
    sp_gui_draw_text((sp_vec2){corner.x + 8, corner.y + 2}, sp_gui_color(SP_TONE_TEXT),
                     sp_editor_format(s->editor, "%.2f of %.2f s", timeline->seconds, sp_cutscene_length(s->cutscene)),
                     names_width - 12);
    double x = round(x_of(s, timeline->seconds));
    if (x >= s->left) {
        const sp_vec2 head[] = {{x - 6, box.max.y - 10}, {x + 7, box.max.y - 10}, {x + 0.5, box.max.y}};
        sp_gui_draw_polygon(head, SP_COUNT(head), sp_gui_color(SP_TONE_ACCENT), 0);
    }
    sp_gui_set_pen((sp_vec2){corner.x, box.max.y});
}

static void draw_pointer(const sheet *s, sp_key_place hovered, double by)
{
    const sp_timeline *timeline = s->timeline;
    if (timeline->grip == SP_TIMELINE_BOX && sp_gui_mouse_dragged(0)) {
        sp_gui_draw_box(dragged_box(timeline), sp_map_faded(sp_gui_color(SP_TONE_ACCENT), 0.15), 0, 0);
        sp_gui_draw_box(dragged_box(timeline), sp_gui_color(SP_TONE_ACCENT), 0, 1);
    } else if (by != 0) {
        double seconds = sp_key_time(sp_timeline_key(s->cutscene, timeline->held)->seconds + by);
        sp_viewport_draw_label(sp_vec2_add(point_of(s, timeline->held.track, seconds), (sp_vec2){14, -8}),
                               sp_editor_format(s->editor, "%g s%s", seconds, sp_gui_alt() ? ", a copy" : ""));
    } else if (hovered.track >= 0 && hovered.key < 0) {
        sp_color color = sp_track_looks[s->cutscene->tracks.items[hovered.track].type].color;
        draw_diamond(s, point_of(s, hovered.track, snapped(s, seconds_at(s, sp_gui_mouse().x), true)), key_radius,
                     sp_map_faded(color, 0.55), 1);
    }
}

static const char *advice_for(const sp_cutscene *cutscene)
{
    if (cutscene->tracks.count == 0) {
        return "Fly to the first shot, and press Key View (K).";
    }
    return sp_cutscene_length(cutscene) == 0 ? "Click a later time on the ruler, fly to the next shot, and press K."
                                             : "Double-click a lane for a key. Alt+drag copies keys.";
}

static void draw_lanes(sheet *s)
{
    sp_timeline *timeline = s->timeline;
    int count = (int)s->cutscene->tracks.count;
    s->top = sp_gui_pen().y;
    double height = fmax(count * lane_height, sp_gui_room().y);
    sp_gui_set_pen((sp_vec2){s->left, s->top});
    sp_gui_hot_spot("Lanes", (sp_vec2){s->right - s->left, height});
    sp_gui_box box = sp_gui_item_box();
    zoom_or_pan(s, sp_gui_ctrl() || sp_gui_scroll_limit() == 0);
    bool is_free = sp_gui_item_is_hovered() && timeline->grip == SP_TIMELINE_FREE;
    sp_key_place hovered = is_free ? key_at(s, sp_gui_mouse()) : (sp_key_place){-1, -1};
    if (is_free && sp_gui_mouse_pressed(0)) {
        press_lanes(s);
    }
    double by = dragged_by(s);
    sp_gui_draw_box(box, sp_gui_color(SP_TONE_FIELD), 0, 0);
    double end = sp_clamp(x_of(s, sp_cutscene_length(s->cutscene)), s->left, s->right);
    sp_gui_draw_box((sp_gui_box){{end, box.min.y}, box.max}, (sp_color){0, 0, 0, 0.22}, 0, 0);
    draw_marks(s, box.min.y, box.max.y, false);
    for (int i = 0; i < count; i++) {
        sp_gui_box lane = {{s->left - names_width, s->top + i * lane_height},
                           {s->right, s->top + (i + 1) * lane_height}};
        sp_gui_draw_box(lane,
                        i == timeline->track ? sp_map_faded(sp_gui_color(SP_TONE_ACCENT), 0.12)
                                             : sp_map_faded(white, 0.025 * (i % 2)),
                        0, 0);
        draw_keys(s, i, hovered, by);
        draw_name(s, i);
    }
    draw_upright(s, timeline->seconds, box.min.y, box.max.y, sp_gui_color(SP_TONE_ACCENT), 1.5);
    sp_gui_draw_text((sp_vec2){s->left + 22, s->top + count * lane_height + 8}, sp_gui_color(SP_TONE_DIM),
                     advice_for(s->cutscene), s->right - s->left - 30);
    draw_pointer(s, hovered, by);
    go_on(s);
}

static void keep_in_sight(const sheet *s)
{
    sp_timeline *timeline = s->timeline;
    double room = fmax(s->right - s->left - 3 * inset, 1);
    if (timeline->wants_fit) {
        timeline->zoom =
            sp_clamp(room / fmax(1.1 * sp_cutscene_length(s->cutscene), 8), SP_LEAST_TIME_ZOOM, SP_MOST_TIME_ZOOM);
        timeline->left_seconds = 0;
        timeline->wants_fit = false;
    }
    double x = x_of(s, timeline->seconds);
    if (timeline->preview.plays && (x < s->left || x > s->right)) {
        timeline->left_seconds = timeline->seconds;
    }
}

void sp_timeline_draw_lanes(sp_editor *editor, sp_timeline *timeline, const sp_cutscene *cutscene)
{
    sheet s = {editor, timeline, cutscene, sp_gui_pen().x + names_width, sp_gui_pen().x + sp_gui_room().x};
    keep_in_sight(&s);
    draw_ruler(&s);
    if (sp_gui_begin_area("lanes", (sp_vec2){0}, 0)) {
        draw_lanes(&s);
        sp_gui_end_area();
    }
}
