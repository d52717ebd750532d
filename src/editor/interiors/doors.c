// Placing a door, or a house with one, in the viewport.
#include "editor/interiors/interiors.h"

#include "building/building.h"
#include "ecs/query.h"
#include "edit/doorways.h"
#include "edit/road_snaps.h"
#include "edit/siting.h"
#include "edit/stages.h"
#include "game/door/door.h"
#include "scene/transform.h"

static const sp_vec3 door_size = {1.2, 2.3, 0.15};
static const double furthest_label = 250;

typedef struct site {
    sp_vec3 position;
    double yaw_deg;
    sp_id building;
} site;

static bool is_placing(const sp_editor *editor, const void *state)
{
    const sp_interior_editor *interiors = state;
    return interiors->mode != SP_DOOR_MODE_NONE && sp_stages_item(editor->document, interiors->chosen);
}

static bool find_doorway(sp_editor *editor, const sp_view_hand *hand, site *found)
{
    const sp_world *world = editor->document->world;
    sp_viewport_place_at(editor, hand->viewport, sp_gui_mouse(), &found->building);
    sp_entity building = sp_node_find(world, found->building);
    if (!sp_doorway_of(world, building, &found->position, &found->yaw_deg)) {
        found->building = 0;
        return false;
    }
    sp_pose pose = sp_transform_world_pose(world, building);
    found->position = sp_pose_apply(&pose, found->position);
    found->yaw_deg += sp_degrees(sp_yaw_of(sp_on_plan(sp_quat_rotate(pose.rotation, (sp_vec3){0, 0, 1}))));
    return true;
}

/// It faces a road nearby, or else the camera.
static bool find_site(sp_editor *editor, const sp_interior_editor *interiors, const sp_view_hand *hand, site *found)
{
    *found = (site){0};
    if (!hand->is_hovered || hand->viewport->sight.is_flat) {
        return false;
    }
    if (interiors->mode == SP_DOOR_MODE_DOOR && find_doorway(editor, hand, found)) {
        return true;
    }
    if (!sp_map_find_ground(editor, hand, &found->position)) {
        return false;
    }
    double yaw_deg =
        sp_road_yaw_towards(editor->document->world, found->position, 90 * round(hand->viewport->camera.yaw_deg / 90));
    found->yaw_deg = remainder(yaw_deg + 90 * interiors->turns, 360);
    return true;
}

static bool press(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    return is_placing(editor, state) && !hand->viewport->sight.is_flat;
}

static void release(sp_editor *editor, void *state, const sp_view_hand *hand, bool is_cut_short)
{
    sp_interior_editor *interiors = state;
    sp_arena *arena = &editor->arena;
    site found;
    if (is_cut_short || !is_placing(editor, state) || !find_site(editor, interiors, hand, &found)) {
        return;
    }
    sp_editor_ask(editor, "interior.addDoor",
                  SP_TABLE(arena, {"interior", sp_value_hex(arena, interiors->chosen)},
                           {"position", sp_value_place(arena, found.position)},
                           {"yaw", sp_value_number(remainder(found.yaw_deg, 360))},
                           {"building", sp_value_entity(arena, found.building)},
                           {"house", sp_value_bool(interiors->mode == SP_DOOR_MODE_HOUSE)}),
                  0);
    interiors->mode = SP_DOOR_MODE_NONE;
}

static void label_doors(sp_editor *editor, const sp_sight *sight)
{
    const sp_world *world = editor->document->world;
    for (sp_query q = SP_QUERY(world, &sp_door_component); sp_query_next(&q);) {
        const sp_door *door = q.items[0];
        sp_vec3 place = sp_transform_world_position(world, q.entity);
        sp_vec2 at;
        if (sp_vec3_distance(place, sight->view.position) > furthest_label || !sp_sight_project(sight, place, &at)) {
            continue;
        }
        const sp_value *item = sp_stages_item_named(editor->document, door->interior);
        bool is_lost = !item && !door->target && !sp_is_empty(door->interior);
        const char *goal = door->target ? "its Target" : item ? sp_stages_name_of(item) : "the outside";
        sp_map_draw_dot(sight, place, 5, sp_gui_color(is_lost ? SP_TONE_ERROR : SP_TONE_GOOD), 0, NULL);
        sp_viewport_draw_label(sp_vec2_add(at, (sp_vec2){10, 4}),
                               is_lost ? "Leads nowhere" : sp_editor_format(editor, "To %s", goal));
    }
}

static void draw_ghost(const sp_interior_editor *interiors, const sp_view_hand *hand, const site *found)
{
    const sp_sight *sight = &hand->viewport->sight;
    sp_color color = sp_gui_color(found->building ? SP_TONE_GOOD : SP_TONE_ACCENT);
    double yaw = sp_radians(found->yaw_deg);
    sp_vec3 outwards = {sin(yaw), 0, cos(yaw)};
    sp_vec3 door = found->position;
    if (interiors->mode == SP_DOOR_MODE_HOUSE) {
        sp_vec2 size = sp_building_defaults.footprint.size;
        sp_map_draw_box(sight, door, sp_at_height(size, sp_building_height(&sp_building_defaults)), yaw, color);
        door = sp_vec3_add_scaled(door, outwards, size.y / 2);
    }
    sp_map_draw_box(sight, door, door_size, yaw, color);
    sp_map_draw_arrow(sight, door, sp_vec3_add_scaled(door, outwards, 4), color, 2);
    sp_map_draw_hint(hand, found->building ? "Use this building's front door" : "R turns it");
}

static void draw(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    sp_interior_editor *interiors = state;
    site found;
    if (!hand->viewport->sight.is_flat) {
        label_doors(editor, &hand->viewport->sight);
    }
    if (!is_placing(editor, state)) {
        return;
    }
    if (find_site(editor, interiors, hand, &found)) {
        draw_ghost(interiors, hand, &found);
    }
    interiors->turns = (interiors->turns + sp_map_take_key(editor, "R")) % 4;
    if (sp_map_take_key(editor, "Escape")) {
        interiors->mode = SP_DOOR_MODE_NONE;
    }
}

const sp_view_tool sp_door_tool = {press, .release = release, .draw = draw, .hides_gizmo = is_placing};
