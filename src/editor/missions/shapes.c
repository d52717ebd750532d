// Triggers in the viewport: showing, placing and resizing them.
#include "editor/missions/triggers.h"

#include "core/rounding.h"
#include "ecs/query.h"
#include "editor/entity_icon.h"
#include "editor/panels.h"
#include "scene/transform.h"

enum {
    RING_SIDES = 40,
    SIDES = 6,
};

static const double reach = 9;
static const double least_size = 0.1;
static const double furthest_shown = 400;
static const sp_vec3 usual_size[] = {[SP_TRIGGER_SPHERE] = {1.5, 1.5, 1.5}, [SP_TRIGGER_BOX] = {1.5, 2, 1.5}};
static const sp_color dark = {0, 0, 0, 0.75};
static const sp_color white = {1, 1, 1, 1};

typedef struct volume {
    sp_pose pose;
    bool is_box;
    sp_vec3 size;
} volume;

const char *sp_trigger_title(const sp_world *world, sp_entity entity)
{
    const sp_mission_trigger *trigger = sp_get(world, entity, &sp_mission_trigger_component);
    return sp_is_empty(trigger->display_name) ? sp_entity_title(world, entity) : trigger->display_name;
}

static volume volume_of(const sp_world *world, sp_entity entity)
{
    const sp_mission_trigger *trigger = sp_get(world, entity, &sp_mission_trigger_component);
    sp_pose pose = sp_transform_world_pose(world, entity);
    if (trigger->type == SP_TRIGGER_APPROACH) {
        pose.scale = (sp_vec3){1, 1, 1};
    } else if (trigger->shape == SP_TRIGGER_BOX) {
        return (volume){pose, true, trigger->half_size};
    }
    double radius = trigger->type == SP_TRIGGER_APPROACH ? trigger->approach_radius : trigger->radius;
    return (volume){pose, false, {radius, radius, radius}};
}

static sp_vec3 way_of(int side)
{
    double sign = side % 2 ? -1 : 1;
    return (sp_vec3){side / 2 == 0 ? sign : 0, side / 2 == 1 ? sign : 0, side / 2 == 2 ? sign : 0};
}

/// `unit` spans -1..1 on each axis.
static sp_vec3 point_of(const volume *v, sp_vec3 unit)
{
    return sp_pose_apply(&v->pose, (sp_vec3){unit.x * v->size.x, unit.y * v->size.y, unit.z * v->size.z});
}

static void draw_volume(const sp_sight *sight, const volume *v, sp_color color, double thickness)
{
    for (int axis = 0; axis < 3; axis++) {
        sp_vec3 along = way_of(2 * axis);
        sp_vec3 a = way_of(2 * ((axis + 1) % 3));
        sp_vec3 b = way_of(2 * ((axis + 2) % 3));
        for (int i = 0; v->is_box && i < 4; i++) {
            sp_vec3 edge = sp_vec3_add_scaled(sp_vec3_scale(a, i & 1 ? 1 : -1), b, i & 2 ? 1 : -1);
            sp_sight_draw_line(sight, point_of(v, sp_vec3_sub(edge, along)), point_of(v, sp_vec3_add(edge, along)),
                               color, thickness);
        }
        sp_vec3 from = point_of(v, a);
        for (int i = 1; !v->is_box && i <= RING_SIDES; i++) {
            double angle = sp_radians(360.0 * i / RING_SIDES);
            sp_vec3 to = point_of(v, sp_vec3_add_scaled(sp_vec3_scale(a, cos(angle)), b, sin(angle)));
            sp_sight_draw_line(sight, from, to, color, thickness);
            from = to;
        }
    }
}

static bool is_under_pointer(const sp_sight *sight, sp_vec3 place)
{
    sp_vec2 point;
    return sp_sight_project(sight, place, &point) && sp_vec2_distance(point, sp_gui_mouse()) < reach;
}

/// One that would cover the middle of the gizmo is left out.
static bool find_handle(const sp_sight *sight, const volume *v, int side, sp_vec2 *at)
{
    sp_vec2 middle;
    return sp_sight_project(sight, point_of(v, way_of(side)), at) &&
           (!sp_sight_project(sight, v->pose.position, &middle) || sp_vec2_distance(*at, middle) > 2 * reach);
}

/// The null entity unless one trigger is the whole selection.
static sp_entity selected_trigger(const sp_document *document)
{
    sp_entity entity = sp_document_active(document);
    bool is_one = document->selection.count == 1 && sp_has(document->world, entity, &sp_mission_trigger_component);
    return is_one ? entity : SP_NO_ENTITY;
}

static bool begin_resizing(const sp_document *document, const sp_sight *sight, sp_trigger_resizing *resizing)
{
    sp_entity entity = selected_trigger(document);
    if (sp_entity_is_null(entity)) {
        return false;
    }
    volume v = volume_of(document->world, entity);
    const sp_transform *transform = sp_get(document->world, entity, &sp_transform_component);
    for (int side = 0; side < SIDES; side++) {
        sp_vec2 at;
        if (find_handle(sight, &v, side, &at) && sp_vec2_distance(at, sp_gui_mouse()) < reach) {
            *resizing = (sp_trigger_resizing){sp_node_id(document->world, entity),
                                              side,
                                              v.size,
                                              transform ? transform->local : SP_POSE_IDENTITY,
                                              v.pose,
                                              sp_gui_mouse()};
            return true;
        }
    }
    return false;
}

static bool select_under_pointer(sp_editor *editor, const sp_sight *sight)
{
    const sp_world *world = editor->document->world;
    for (sp_query q = SP_QUERY(world, &sp_mission_trigger_component); sp_query_next(&q);) {
        sp_id id = sp_node_id(world, q.entity);
        if (!sp_document_is_selected(editor->document, id) &&
            is_under_pointer(sight, sp_transform_world_position(world, q.entity))) {
            sp_editor_ask(editor, "selection.set", SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, id)}),
                          0);
            return true;
        }
    }
    return false;
}

static bool press(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    sp_mission_editor *missions = state;
    const sp_sight *sight = &hand->viewport->sight;
    missions->resizing.trigger = 0;
    if (sight->is_flat) {
        return false;
    }
    if (missions->places) {
        missions->centre = sp_vec3_round_to(sp_viewport_place_at(editor, hand->viewport, sp_gui_mouse(), NULL), 100);
        return true;
    }
    return begin_resizing(editor->document, sight, &missions->resizing) || select_under_pointer(editor, sight);
}

/// How many times `step` from `origin` the line comes nearest to the ray through a point of the window.
static double steps_along(const sp_sight *sight, sp_vec2 point, sp_vec3 origin, sp_vec3 step)
{
    sp_pick_ray ray = sp_sight_ray(sight, point);
    sp_vec3 across = sp_vec3_add_scaled(step, ray.direction, -sp_vec3_dot(step, ray.direction));
    double squared = sp_vec3_dot(across, across);
    return squared > 1e-9 ? sp_vec3_dot(sp_vec3_sub(ray.origin, origin), across) / squared : 0;
}

/// A box's opposite wall stays; but its height changes both ways, so that its ring stays on the ground.
static void drag(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    sp_trigger_resizing *r = &((sp_mission_editor *)state)->resizing;
    const sp_world *world = editor->document->world;
    const sp_mission_trigger *trigger = sp_get(world, sp_node_find(world, r->trigger), &sp_mission_trigger_component);
    if (!trigger || !hand->has_moved || sp_vec2_distance(r->last_pointer, sp_gui_mouse()) == 0) {
        return;
    }
    r->last_pointer = sp_gui_mouse();
    const sp_sight *sight = &hand->viewport->sight;
    sp_vec3 step = sp_vec3_sub(sp_pose_apply(&r->world, way_of(r->side)), r->world.position);
    double moved = steps_along(sight, sp_gui_mouse(), r->world.position, step) -
                   steps_along(sight, hand->start, r->world.position, step);
    bool is_box = trigger->type != SP_TRIGGER_APPROACH && trigger->shape == SP_TRIGGER_BOX;
    bool is_one_sided = is_box && r->side / 2 != 1;
    sp_vec3 axis = way_of(r->side - r->side % 2);
    double grown = fmax(round(10 * moved) / (is_one_sided ? 20 : 10), least_size - sp_vec3_dot(r->size, axis));
    sp_vec3 size = sp_vec3_round_to(sp_vec3_add_scaled(r->size, axis, grown), 100);
    if (is_box) {
        sp_editor_ask_to_set(editor, r->trigger, "Mission.Size", sp_value_vec3(&editor->arena, size), hand->gesture);
    } else {
        sp_editor_ask_to_set(editor, r->trigger,
                             trigger->type == SP_TRIGGER_APPROACH ? "Mission.ApproachRadius" : "Mission.Radius",
                             sp_value_number(sp_vec3_dot(size, axis)), hand->gesture);
    }
    if (is_one_sided) {
        sp_vec3 position = sp_vec3_round_to(sp_pose_apply(&r->local, sp_vec3_scale(way_of(r->side), grown)), 100);
        sp_editor_ask_to_set(editor, r->trigger, "Transform.Position", sp_value_vec3(&editor->arena, position),
                             hand->gesture);
    }
}

/// What letting go, or a click, would place.
static volume ghost_of(sp_editor *editor, const sp_mission_editor *missions, const sp_view_hand *hand)
{
    volume v = {SP_POSE_IDENTITY, missions->shape == SP_TRIGGER_BOX, usual_size[missions->shape]};
    v.pose.position =
        hand->is_held ? missions->centre : sp_viewport_place_at(editor, hand->viewport, sp_gui_mouse(), NULL);
    sp_vec3 met;
    if (hand->has_moved && sp_sight_meet(&hand->viewport->sight, sp_gui_mouse(), missions->centre, SP_UP, &met)) {
        sp_vec3 out = sp_vec3_sub(met, missions->centre);
        double radius = sp_clamp(round(10 * sp_vec3_length(out)) / 10, 0.5, furthest_shown);
        v.size = v.is_box ? (sp_vec3){sp_clamp(round(10 * fabs(out.x)) / 10, 0.5, furthest_shown), v.size.y,
                                      sp_clamp(round(10 * fabs(out.z)) / 10, 0.5, furthest_shown)}
                          : (sp_vec3){radius, radius, radius};
    }
    return v;
}

static void release(sp_editor *editor, void *state, const sp_view_hand *hand, bool is_cut_short)
{
    sp_mission_editor *missions = state;
    sp_arena *arena = &editor->arena;
    if (missions->places && !is_cut_short) {
        volume v = ghost_of(editor, missions, hand);
        sp_editor_ask(editor, "trigger.create",
                      SP_TABLE(arena, {"position", sp_value_vec3(arena, missions->centre)},
                               {"shape", sp_value_text(v.is_box ? "BOX" : "SPHERE")},
                               {"radius", sp_value_number(v.size.x)}, {"size", sp_value_vec3(arena, v.size)}),
                      0);
    }
    missions->places = false;
    missions->resizing.trigger = 0;
}

static void label_size(sp_editor *editor, const volume *v)
{
    sp_viewport_draw_label(
        sp_vec2_add(sp_gui_mouse(), (sp_vec2){16, 16}),
        v->is_box ? sp_editor_format(editor, "%g \u00d7 %g \u00d7 %g m", 2 * v->size.x, 2 * v->size.y, 2 * v->size.z)
                  : sp_editor_format(editor, "Radius %g m", v->size.x));
}

static void draw_handles(sp_editor *editor, const sp_mission_editor *missions, const sp_view_hand *hand,
                         const volume *v)
{
    static const char *const names[SIDES] = {"Trigger +X", "Trigger -X", "Trigger +Y",
                                             "Trigger -Y", "Trigger +Z", "Trigger -Z"};
    for (int side = 0; side < SIDES; side++) {
        sp_vec2 at;
        if (!find_handle(&hand->viewport->sight, v, side, &at)) {
            continue;
        }
        bool is_lit = hand->is_held ? missions->resizing.trigger && missions->resizing.side == side
                                    : hand->is_hovered && sp_vec2_distance(at, sp_gui_mouse()) < reach;
        double half = is_lit ? 7.5 : 6;
        sp_gui_box box = {{at.x - half, at.y - half}, {at.x + half, at.y + half}};
        sp_gui_draw_box(box, is_lit ? sp_gui_color(SP_TONE_ACCENT) : white, 2, 0);
        sp_gui_draw_box(box, dark, 2, 1);
        sp_gui_name_point(names[side], at);
        if (is_lit) {
            label_size(editor, v);
        }
    }
}

static void draw_trigger(sp_editor *editor, const sp_view_hand *hand, sp_entity entity)
{
    const sp_world *world = editor->document->world;
    const sp_sight *sight = &hand->viewport->sight;
    const sp_mission_trigger *trigger = sp_get(world, entity, &sp_mission_trigger_component);
    volume v = volume_of(world, entity);
    bool is_selected = sp_document_is_selected(editor->document, sp_node_id(world, entity));
    bool is_lit = is_selected || (hand->is_hovered && is_under_pointer(sight, v.pose.position));
    if (!is_selected && sp_vec3_distance(v.pose.position, sight->view.position) > furthest_shown) {
        return;
    }
    sp_color color = trigger->is_enabled ? trigger->color : sp_gui_color(SP_TONE_DIM);
    color.a = is_lit ? 1 : 0.7;
    draw_volume(sight, &v, color, is_lit ? 2 : 1);
    sp_vec2 at;
    if (!is_selected && sp_sight_project(sight, v.pose.position, &at)) {
        sp_gui_draw_circle(at, is_lit ? 8.5 : 6.5, dark, 0);
        sp_gui_draw_circle(at, is_lit ? 7 : 5, color, 0);
        sp_viewport_draw_label(sp_vec2_add(at, (sp_vec2){14, -8}), sp_trigger_title(world, entity));
    }
}

static void draw(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    const sp_mission_editor *missions = state;
    const sp_world *world = editor->document->world;
    const sp_sight *sight = &hand->viewport->sight;
    if (sight->is_flat) {
        if (missions->places) {
            sp_viewport_draw_label(sp_vec2_add(sight->box.min, (sp_vec2){12, 10}),
                                   "Triggers are placed in the 3D view. F4 goes there.");
        }
        return;
    }
    for (sp_query q = SP_QUERY(world, &sp_mission_trigger_component); sp_query_next(&q);) {
        draw_trigger(editor, hand, q.entity);
    }
    sp_entity selected = selected_trigger(editor->document);
    if (missions->places) {
        sp_viewport_draw_label(sp_vec2_add(sight->box.min, (sp_vec2){12, 10}),
                               "Click to place it, or drag out its size. Escape cancels.");
    } else if (!sp_entity_is_null(selected)) {
        volume v = volume_of(world, selected);
        draw_handles(editor, missions, hand, &v);
    }
    if (missions->places && (hand->is_hovered || hand->is_held)) {
        volume v = ghost_of(editor, missions, hand);
        draw_volume(sight, &v, white, 1.5);
        label_size(editor, &v);
    }
}

static bool hides_gizmo(const sp_editor *editor, const void *state)
{
    const sp_mission_editor *missions = state;
    const sp_viewport *viewport = sp_editor_state(editor, &sp_viewport_panel);
    bool is_on_handle = viewport->grip == SP_GRIP_NONE && !viewport->sight.is_flat &&
                        begin_resizing(editor->document, &viewport->sight, &(sp_trigger_resizing){0});
    return missions->places || missions->resizing.trigger || is_on_handle;
}

const sp_view_tool sp_trigger_tool = {press, drag, release, draw, hides_gizmo};
