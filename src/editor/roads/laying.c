// Placing pieces and drawing splines in the viewport.
#include "editor/roads/roads.h"

#include "edit/siting.h"
#include "reflect/set.h"
#include "road/course.h"

static const double least_snap_reach = 4;
static const sp_color ghost_asphalt = {0.3, 0.32, 0.36, 1};
static const double lift = 0.02; ///< Off a floor, which would show through.

sp_road sp_road_editor_sample(const sp_road_editor *roads)
{
    sp_road road;
    sp_object_init(&sp_road_component.type, &road, NULL);
    if (roads->style) {
        sp_object_set(&sp_road_component.type, &road, roads->style, NULL, &(sp_unknown_keys){0}, NULL);
    }
    return road;
}

static sp_value style_of(const sp_road_editor *roads)
{
    return roads->style ? *roads->style : SP_EMPTY_TABLE;
}

void sp_road_editor_finish(sp_editor *editor, sp_road_editor *roads, bool is_loop)
{
    sp_arena *arena = &editor->arena;
    sp_value points = SP_EMPTY_LIST;
    SP_EACH (const sp_vec3, point, &roads->drawn) {
        sp_value_append(arena, &points, NULL, sp_value_place(arena, *point));
    }
    if (points.count >= 2) {
        sp_editor_ask(
            editor, "road.draw",
            SP_TABLE(arena, {"points", points}, {"loop", sp_value_bool(is_loop)}, {"fields", style_of(roads)}), 0);
    }
    roads->drawn.count = 0;
}

/// On the grid if the viewport snaps, and otherwise to 10 cm.
static bool find_place(sp_editor *editor, const sp_view_hand *hand, sp_vec3 *place)
{
    if (!sp_map_find_ground(editor, hand, place)) {
        return false;
    }
    double step = hand->viewport->snaps ? hand->viewport->move_step : 0.1;
    *place = (sp_vec3){step * round(place->x / step), place->y + lift, step * round(place->z / step)};
    return true;
}

static bool closes_loop(const sp_road_editor *roads, const sp_view_hand *hand)
{
    return roads->drawn.count >= 3 && sp_map_is_under_pointer(hand, roads->drawn.items[0]);
}

static bool is_on_last(const sp_road_editor *roads, const sp_view_hand *hand)
{
    return roads->drawn.count > 0 && sp_map_is_under_pointer(hand, roads->drawn.items[roads->drawn.count - 1]);
}

static sp_road_snap snap_point(const sp_editor *editor, const sp_view_hand *hand, sp_vec3 place)
{
    double reach = fmax(least_snap_reach, 1.5 * SP_GRAB_RADIUS * sp_sight_unit(&hand->viewport->sight, place));
    return sp_road_snap_point(editor->document->world, place, reach, 0);
}

static void add_point(sp_editor *editor, sp_road_editor *roads, const sp_view_hand *hand, sp_vec3 place)
{
    if (closes_loop(roads, hand) || is_on_last(roads, hand)) {
        sp_road_editor_finish(editor, roads, closes_loop(roads, hand));
        return;
    }
    sp_road_snap snap = snap_point(editor, hand, place);
    sp_array_push(&roads->drawn, snap.point);
    if (snap.kind != SP_SNAP_NONE && roads->drawn.count > 1) {
        sp_road_editor_finish(editor, roads, false);
    }
}

static bool is_laying(const sp_editor *editor, const void *state)
{
    (void)editor;
    return ((const sp_road_editor *)state)->mode != SP_ROAD_MODE_SELECT;
}

static bool press(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    return is_laying(editor, state) && !hand->viewport->sight.is_flat;
}

static void release(sp_editor *editor, void *state, const sp_view_hand *hand, bool is_cut_short)
{
    sp_road_editor *roads = state;
    sp_arena *arena = &editor->arena;
    sp_vec3 place;
    if (is_cut_short || !hand->is_hovered || !is_laying(editor, state) || !find_place(editor, hand, &place)) {
        return;
    }
    if (roads->mode == SP_ROAD_MODE_DRAW) {
        add_point(editor, roads, hand, place);
        return;
    }
    const char *type = sp_type_field(&sp_road_component.type, "Type")->names[roads->mode - SP_ROAD_MODE_PIECE];
    sp_editor_ask(editor, "road.place",
                  SP_TABLE(arena, {"piece", sp_value_text(type)}, {"position", sp_value_place(arena, place)},
                           {"turns", sp_value_int(roads->turns)}, {"fields", style_of(roads)}),
                  0);
}

static void fill_between(const sp_sight *sight, const sp_line *line, size_t to, double half, sp_color color)
{
    const double along[] = {line->items[to - 1].along, line->items[to].along};
    sp_vec2 corners[4];
    for (int i = 0; i < 4; i++) {
        if (!sp_sight_project(sight, sp_line_beside(line, along[i / 2], i == 0 || i == 3 ? -half : half),
                              &corners[i])) {
            return;
        }
    }
    sp_gui_draw_polygon(corners, SP_COUNT(corners), color, 0);
}

static void draw_ghost(const sp_sight *sight, const sp_road *road, const sp_pose *pose, sp_color color)
{
    sp_courses courses = {0};
    sp_courses_add(&courses, road, 0, pose);
    double half = sp_road_half_width(&road->profile);
    SP_EACH (const sp_course, course, &courses) {
        for (size_t i = 1; i < course->line.count; i++) {
            fill_between(sight, &course->line, i, half, ghost_asphalt);
        }
        for (int side = -1; side <= 1; side += 2) {
            sp_line kerb = {0};
            sp_line_copy(&course->line, 0, sp_line_length(&course->line), side * half, &kerb);
            sp_map_draw_line(sight, &kerb, color, 2);
            sp_array_deinit(&kerb);
        }
    }
    sp_courses_deinit(&courses);
}

static sp_color color_of(const sp_road_snap *snap)
{
    return sp_gui_color(snap->kind == SP_SNAP_NONE ? SP_TONE_ACCENT : SP_TONE_GOOD);
}

static void draw_piece(sp_editor *editor, const sp_road_editor *roads, const sp_view_hand *hand, sp_road *road)
{
    sp_vec3 place;
    if (!find_place(editor, hand, &place)) {
        return;
    }
    road->type = (sp_road_type)(roads->mode - SP_ROAD_MODE_PIECE);
    sp_piece_fit fit = sp_road_fit_piece(editor->document->world, road, place, roads->turns);
    sp_pose pose = {fit.position, sp_quat_from_axis(SP_UP, sp_radians(fit.yaw_deg)), {1, 1, 1}};
    draw_ghost(&hand->viewport->sight, road, &pose, color_of(&fit.snap));
    if (fit.snap.kind != SP_SNAP_NONE) {
        sp_map_draw_dot(&hand->viewport->sight, fit.snap.point, 8, color_of(&fit.snap), 0, NULL);
    }
    sp_map_draw_hint(hand, fit.snap.kind == SP_SNAP_NONE ? "R turns it" : "Joins this end. R turns it");
}

static const char *hint_for(const sp_road_editor *roads, const sp_view_hand *hand, const sp_road_snap *snap)
{
    if (closes_loop(roads, hand)) {
        return "Close the loop";
    }
    if (is_on_last(roads, hand)) {
        return roads->drawn.count > 1 ? "Click again to finish" : "Click where it goes next";
    }
    if (snap->kind != SP_SNAP_NONE) {
        return roads->drawn.count > 0 ? "Join this road, and finish" : "Start from this road";
    }
    return roads->drawn.count > 1 ? "Enter finishes" : roads->drawn.count > 0 ? "Add a point" : "Start a road";
}

static void draw_spline(sp_editor *editor, sp_road_editor *roads, const sp_view_hand *hand, sp_road *road)
{
    const sp_sight *sight = &hand->viewport->sight;
    SP_EACH (const sp_vec3, point, &roads->drawn) {
        sp_array_push(&road->points, *point);
    }
    sp_vec3 place;
    sp_road_snap snap = {0};
    bool is_aimed = find_place(editor, hand, &place);
    if (is_aimed) {
        snap = closes_loop(roads, hand) ? (sp_road_snap){SP_SNAP_END, roads->drawn.items[0]}
                                        : snap_point(editor, hand, place);
    }
    if (is_aimed && !is_on_last(roads, hand)) {
        sp_array_push(&road->points, snap.point);
    }
    if (road->points.count >= 2) {
        draw_ghost(sight, road, &(sp_pose){{0}, sp_quat_from_axis(SP_UP, 0), {1, 1, 1}}, color_of(&snap));
    }
    SP_EACH (const sp_vec3, point, &roads->drawn) {
        sp_map_draw_dot(sight, *point, 5, sp_gui_color(SP_TONE_ACCENT), 0, NULL);
    }
    if (is_aimed) {
        sp_map_draw_dot(sight, snap.point, 8, color_of(&snap), snap.kind == SP_SNAP_NONE ? 2 : 0, NULL);
        sp_map_draw_hint(hand, hint_for(roads, hand, &snap));
    }
}

static void draw_open_ends(sp_editor *editor, const sp_sight *sight)
{
    const sp_road_graph *graph = sp_roads_graph(editor->document->world);
    int count = 0;
    for (size_t i = 0; graph && i < graph->nodes.count; i++) {
        if (graph->nodes.items[i].arms.count == 1) {
            sp_map_draw_dot(sight, graph->nodes.items[i].position, 6, sp_gui_color(SP_TONE_GOOD), 2,
                            sp_editor_format(editor, "Open end %d", count++));
        }
    }
}

static void take_keys(sp_editor *editor, sp_road_editor *roads)
{
    if (sp_map_take_key(editor, "Escape")) {
        roads->mode = roads->drawn.count > 0 ? roads->mode : SP_ROAD_MODE_SELECT;
        roads->drawn.count = 0;
    } else if (roads->mode >= SP_ROAD_MODE_PIECE) {
        roads->turns = (roads->turns + sp_map_take_key(editor, "R")) % 12; // Each count of arms divides this.
    } else if (roads->drawn.count > 0 && sp_map_take_key(editor, "Return")) {
        sp_road_editor_finish(editor, roads, false);
    } else if (roads->drawn.count > 0 && (sp_map_take_key(editor, "Delete") || sp_map_take_key(editor, "Backspace") ||
                                          sp_map_take_key(editor, "Ctrl+Z"))) {
        roads->drawn.count--;
    }
}

static void draw(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    sp_road_editor *roads = state;
    if (roads->world_revision != editor->document->world_revision) {
        roads->world_revision = editor->document->world_revision;
        roads->drawn.count = 0;
    }
    if (!is_laying(editor, state) || hand->viewport->sight.is_flat) {
        return;
    }
    draw_open_ends(editor, &hand->viewport->sight);
    sp_road road = sp_road_editor_sample(roads);
    if (roads->mode == SP_ROAD_MODE_DRAW) {
        draw_spline(editor, roads, hand, &road);
    } else {
        draw_piece(editor, roads, hand, &road);
    }
    sp_object_deinit(&sp_road_component.type, &road);
    take_keys(editor, roads);
}

const sp_view_tool sp_road_tool = {press, .release = release, .draw = draw, .hides_gizmo = is_laying};
