// A selected road: its outline, and the points by which it is shaped.
#include "editor/viewport/viewport.h"

#include "core/rounding.h"
#include "edit/road_snaps.h"
#include "editor/map_tools.h"
#include "road/course.h"
#include "scene/transform.h"

#include <string.h>

static const double dot_radius = 6;
static const double grab_radius = 9;
static const double snap_reach = 4;
static const double extension = 10; ///< How far beyond an end a new point is offered, in metres.

static void add_kerb(const sp_road_edge *edge, int side, sp_debug_lines *lines)
{
    sp_line kerb = {0};
    sp_line_copy(&edge->line, 0, sp_line_length(&edge->line), side * sp_road_half_width(&edge->profile), &kerb);
    for (size_t i = 1; i < kerb.count; i++) {
        sp_debug_add_line(lines, kerb.items[i - 1].point, kerb.items[i].point, sp_gui_color(SP_TONE_ACCENT));
    }
    sp_array_deinit(&kerb);
}

void sp_road_outline(const sp_world *world, sp_entity entity, sp_debug_lines *lines)
{
    const sp_road_graph *graph = sp_has(world, entity, &sp_road_component) ? sp_roads_graph(world) : NULL;
    for (size_t i = 0; graph && i < graph->edges.count; i++) {
        if (graph->edges.items[i].road == sp_node_id(world, entity)) {
            add_kerb(&graph->edges.items[i], -1, lines);
            add_kerb(&graph->edges.items[i], 1, lines);
        }
    }
}

/// A road's points in its own space, with room for one more.
typedef struct shape {
    sp_id road;
    sp_pose pose;
    sp_vec3 *points;
    sp_vec3 *middles; ///< In the world: on the road, between each point and the next.
    size_t count;
    bool is_loop; ///< Its last point is its first, and the two move as one.
} shape;

static void find_middles(sp_arena *arena, const sp_road *road, shape *s)
{
    const size_t most_fitted = 200; // The search costs the square of this.
    sp_courses courses = {0};
    if (s->count <= most_fitted) {
        sp_courses_add(&courses, road, s->road, &s->pose);
    }
    s->middles = sp_arena_alloc(arena, s->count * sizeof(sp_vec3));
    for (size_t i = 0; i + 1 < s->count; i++) {
        s->middles[i] = sp_pose_apply(&s->pose, sp_vec3_lerp(s->points[i], s->points[i + 1], 0.5));
        if (courses.count > 0) {
            const sp_line *line = &courses.items[0].line;
            s->middles[i] = sp_line_point(line, sp_line_nearest(line, sp_on_plan(s->middles[i])).along);
        }
    }
    sp_courses_deinit(&courses);
}

/// False unless one road is selected, which is a spline or a straight piece.
static bool find_shape(sp_editor *editor, const sp_viewport *viewport, shape *found)
{
    const sp_document *document = editor->document;
    sp_entity entity = sp_document_active(document);
    const sp_road *road = sp_get(document->world, entity, &sp_road_component);
    if (!road || document->play || document->selection.count != 1 || viewport->sight.is_flat ||
        sp_lending_hides_gizmo(editor)) {
        return false;
    }
    const sp_vec3 ends[] = {{0, 0, -road->length / 2}, {0, 0, road->length / 2}};
    bool is_straight = road->points.count == 0 && road->type == SP_ROAD_STRAIGHT;
    if (!is_straight && road->points.count < 2) {
        return false;
    }
    *found = (shape){sp_node_id(document->world, entity), sp_transform_world_pose(document->world, entity)};
    found->count = is_straight ? SP_COUNT(ends) : road->points.count;
    found->points = sp_arena_alloc(&editor->arena, (found->count + 1) * sizeof(sp_vec3));
    memcpy(found->points, is_straight ? ends : road->points.items, found->count * sizeof(sp_vec3));
    found->is_loop = found->count > 3 && sp_vec3_equal(found->points[0], found->points[found->count - 1]);
    find_middles(&editor->arena, road, found);
    return true;
}

/// Marks alternate: an even one is where a new point would go, and an odd one is a point. Both have the index mark / 2.
static size_t mark_count(const shape *s)
{
    return 2 * s->count + 1;
}

static sp_vec3 place_of_mark(const shape *s, size_t mark)
{
    size_t index = mark / 2;
    if (mark % 2 == 1) {
        return sp_pose_apply(&s->pose, s->points[index]);
    }
    if (index > 0 && index < s->count) {
        return s->middles[index - 1];
    }
    sp_vec3 end = s->points[index == 0 ? 0 : index - 1];
    sp_vec3 onwards = sp_vec3_normalize(sp_vec3_sub(end, s->points[index == 0 ? 1 : index - 2]));
    return sp_pose_apply(&s->pose, sp_vec3_add_scaled(end, onwards, extension));
}

static bool shows_mark(const sp_sight *sight, const shape *s, size_t mark, sp_vec2 *at)
{
    bool is_spare = s->is_loop && (mark == 0 || mark + 2 >= mark_count(s));
    return !is_spare && sp_sight_project(sight, place_of_mark(s, mark), at) && sp_gui_box_holds(sight->box, *at);
}

/// A point comes before the gizmo, and that before the offer of a new one.
static bool find_mark(const sp_editor *editor, const sp_viewport *viewport, const shape *s, size_t *found)
{
    sp_gizmo gizmo;
    bool is_on_gizmo =
        sp_viewport_gizmo(editor, viewport, &gizmo) && sp_gizmo_handle_at(&gizmo, sp_gui_mouse()) != SP_HANDLE_NONE;
    double least = grab_radius;
    for (size_t mark = is_on_gizmo ? 1 : 0; mark < mark_count(s); mark += is_on_gizmo ? 2 : 1) {
        sp_vec2 at;
        if (shows_mark(&viewport->sight, s, mark, &at) && sp_vec2_distance(at, sp_gui_mouse()) < least) {
            least = sp_vec2_distance(at, sp_gui_mouse());
            *found = mark;
        }
    }
    return least < grab_radius;
}

static void ask_to_place(sp_editor *editor, const sp_viewport *viewport, shape *s, sp_vec3 place)
{
    sp_arena *arena = &editor->arena;
    s->points[viewport->point_drag.index] = sp_vec3_round_to(sp_pose_unapply(&s->pose, place), 1000);
    if (s->is_loop) {
        s->points[s->count - 1] = s->points[0];
    }
    sp_value points = SP_EMPTY_LIST;
    for (size_t i = 0; i < s->count; i++) {
        sp_value_append(arena, &points, NULL, sp_value_vec3(arena, s->points[i]));
    }
    sp_editor_ask(editor, "road.shape", SP_TABLE(arena, {"road", sp_value_entity(arena, s->road)}, {"points", points}),
                  viewport->drag.gesture);
}

bool sp_road_points_begin(sp_editor *editor, sp_viewport *viewport)
{
    shape s;
    size_t mark = 0;
    if (!find_shape(editor, viewport, &s) || !find_mark(editor, viewport, &s, &mark)) {
        return false;
    }
    size_t index = mark / 2;
    viewport->drag.gesture = sp_document_new_gesture(editor->document);
    viewport->point_drag = (sp_point_drag){s.road, index, place_of_mark(&s, mark), s.is_loop, false, sp_gui_mouse()};
    if (mark % 2 == 0) {
        memmove(s.points + index + 1, s.points + index, (s.count++ - index) * sizeof(sp_vec3));
        ask_to_place(editor, viewport, &s, viewport->point_drag.start);
    }
    return true;
}

/// Where the pointer has taken the point: on the level, or with Shift straight up or down.
static bool find_goal(const sp_viewport *viewport, sp_vec3 *goal)
{
    sp_vec3 start = viewport->point_drag.start;
    sp_vec3 facing = sp_vec3_normalize(sp_at_height(sp_on_plan(sp_vec3_sub(viewport->sight.view.position, start)), 0));
    if (!sp_sight_meet(&viewport->sight, sp_gui_mouse(), start, sp_gui_shift() ? facing : SP_UP, goal)) {
        return false;
    }
    if (viewport->snaps != sp_gui_ctrl()) {
        double step = viewport->move_step;
        *goal = (sp_vec3){step * round(goal->x / step), step * round(goal->y / step), step * round(goal->z / step)};
    }
    *goal = sp_gui_shift() ? (sp_vec3){start.x, goal->y, start.z} : (sp_vec3){goal->x, start.y, goal->z};
    return true;
}

/// An end goes to another road that is near, or else to the road's other end.
static bool snap_end(const sp_world *world, const shape *s, size_t index, sp_vec3 *goal)
{
    if (s->is_loop || (index > 0 && index + 1 < s->count) || sp_gui_shift()) {
        return false;
    }
    sp_vec3 other = sp_pose_apply(&s->pose, s->points[index == 0 ? s->count - 1 : 0]);
    bool closes = s->count > 3 && sp_vec2_distance(sp_on_plan(other), sp_on_plan(*goal)) < snap_reach;
    sp_road_snap snap = sp_road_snap_point(world, *goal, snap_reach, s->road);
    *goal = closes ? other : snap.point;
    return closes || snap.kind != SP_SNAP_NONE;
}

void sp_road_points_go_on(sp_editor *editor, sp_viewport *viewport)
{
    sp_point_drag *drag = &viewport->point_drag;
    shape s;
    sp_vec3 goal;
    if (sp_vec2_distance(sp_gui_mouse(), drag->last_pointer) > 0 && find_shape(editor, viewport, &s) &&
        s.road == drag->road && drag->index < s.count && find_goal(viewport, &goal)) {
        drag->last_pointer = sp_gui_mouse();
        s.is_loop = drag->is_of_loop;
        drag->is_snapped = snap_end(editor->document->world, &s, drag->index, &goal);
        ask_to_place(editor, viewport, &s, goal);
    }
}

void sp_road_points_draw(sp_editor *editor, const sp_viewport *viewport)
{
    shape s;
    if (!find_shape(editor, viewport, &s)) {
        return;
    }
    const sp_point_drag *drag = &viewport->point_drag;
    bool is_held = viewport->grip == SP_GRIP_ROAD_POINT;
    size_t lit = is_held ? 2 * drag->index + 1 : SIZE_MAX;
    if (!is_held && find_mark(editor, viewport, &s, &lit) && lit % 2 == 1 && sp_map_take_key(editor, "Delete")) {
        sp_editor_ask(editor, "road.removePoint",
                      SP_TABLE(&editor->arena, {"road", sp_value_entity(&editor->arena, s.road)},
                               {"index", sp_value_int((int64_t)(lit / 2))}),
                      0);
    }
    sp_gui_tone lit_tone = is_held && drag->is_snapped ? SP_TONE_GOOD : SP_TONE_TEXT;
    for (size_t mark = 0; mark < mark_count(&s); mark++) {
        sp_vec2 at;
        if (shows_mark(&viewport->sight, &s, mark, &at)) {
            bool is_point = mark % 2 == 1;
            sp_gui_draw_circle(at, dot_radius + 1.5, (sp_color){0.07, 0.08, 0.1, 0.65}, 0);
            sp_gui_draw_circle(at, dot_radius, sp_gui_color(mark == lit ? lit_tone : SP_TONE_ACCENT),
                               is_point ? 0 : 1.5);
            sp_gui_name_point(sp_editor_format(editor, is_point ? "Road point %zu" : "New road point %zu", mark / 2),
                              at);
        }
    }
}
