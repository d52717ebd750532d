// What the mouse and the keys do in each of the traffic editor's modes.
#include "editor/traffic/traffic.h"

#include "edit/road_snaps.h"
#include "edit/siting.h"
#include "road/waypoint.h"
#include "scene/transform.h"

static const double junction_reach = 12;

static bool is_linked(const sp_world *world, sp_id from, sp_id to)
{
    const sp_waypoint *waypoint = sp_get(world, sp_node_find(world, from), &sp_waypoint_component);
    for (size_t i = 0; waypoint && i < waypoint->next.count; i++) {
        if (waypoint->next.items[i] == to) {
            return true;
        }
    }
    return false;
}

static void ask_to_link(sp_editor *editor, sp_id from, sp_id to, bool links)
{
    sp_arena *arena = &editor->arena;
    sp_editor_ask(editor, "waypoint.link",
                  SP_TABLE(arena, {"from", sp_value_entity(arena, from)}, {"to", sp_value_entity(arena, to)},
                           {"linked", sp_value_bool(links)}),
                  0);
}

static void ask_to_select(sp_editor *editor, sp_id id)
{
    sp_editor_ask(editor, "selection.set", SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, id)}), 0);
}

/// A chain goes on from the selected waypoint, so undo and Delete take its end back too.
static sp_id chain_of(const sp_editor *editor, const sp_traffic_editor *traffic)
{
    const sp_world *world = editor->document->world;
    sp_entity active = sp_document_active(editor->document);
    return traffic->is_chaining && sp_traffic_is_own(world, active) ? sp_node_id(world, active) : 0;
}

static void extend_chain(sp_editor *editor, sp_traffic_editor *traffic, const sp_view_hand *hand, sp_entity met)
{
    const sp_world *world = editor->document->world;
    sp_arena *arena = &editor->arena;
    sp_id from = chain_of(editor, traffic);
    sp_id id = sp_node_id(world, met);
    sp_vec3 place;
    if (id && from) {
        if (id != from) {
            ask_to_link(editor, from, id, true);
        }
        traffic->is_chaining = false;
    } else if (sp_traffic_is_own(world, met)) {
        ask_to_select(editor, id);
        traffic->is_chaining = true;
    } else if (sp_map_find_ground(editor, hand, &place)) {
        sp_editor_ask(
            editor, "waypoint.add",
            SP_TABLE(arena, {"position", sp_value_place(arena, place)}, {"from", sp_value_entity(arena, from)}),
            hand->gesture);
        traffic->is_chaining = true;
    }
}

static const sp_road_node *junction_at(sp_editor *editor, const sp_view_hand *hand)
{
    sp_vec3 place;
    return sp_map_find_ground(editor, hand, &place)
               ? sp_road_junction_near(editor->document->world, place, junction_reach)
               : NULL;
}

static bool has_light(const sp_world *world, sp_entity waypoint)
{
    return ((const sp_waypoint *)sp_get(world, waypoint, &sp_waypoint_component))->has_traffic_light;
}

/// One that has lights is selected by the first click, and loses them by the second.
static bool has_selected_lights(const sp_document *document, const sp_road_node *node)
{
    sp_id id = sp_node_id(document->world, sp_road_junction_entity(document->world, node));
    return node->junction.has_signals && sp_document_is_selected(document, id);
}

static bool switch_signal(sp_editor *editor, const sp_view_hand *hand, sp_entity met)
{
    const sp_world *world = editor->document->world;
    if (sp_traffic_is_own(world, met)) {
        ask_to_select(editor, sp_node_id(world, met));
        sp_editor_ask_to_set(editor, sp_node_id(world, met), "TrafficWaypoint.HasTrafficLight",
                             sp_value_bool(!has_light(world, met)), hand->gesture);
        return true;
    }
    const sp_road_node *node = junction_at(editor, hand);
    if (node) {
        sp_editor_ask(editor, "junction.signal",
                      SP_TABLE(&editor->arena, {"position", sp_value_place(&editor->arena, node->position)},
                               {"on", sp_value_bool(!has_selected_lights(editor->document, node))}),
                      hand->gesture);
    }
    return node != NULL;
}

static bool press(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    sp_traffic_editor *traffic = state;
    const sp_world *world = editor->document->world;
    if (hand->viewport->sight.is_flat) {
        return false;
    }
    sp_entity met = sp_traffic_waypoint_at(world, hand);
    traffic->held = 0;
    traffic->last_pointer = sp_gui_mouse();
    switch (traffic->mode) {
    case SP_TRAFFIC_ADD:
        extend_chain(editor, traffic, hand, met);
        return true;
    case SP_TRAFFIC_SIGNAL:
        return switch_signal(editor, hand, met);
    case SP_TRAFFIC_PATROL:
        return sp_patrol_press(editor, traffic, hand);
    case SP_TRAFFIC_PREVIEW:
        if (!sp_entity_is_null(met)) {
            sp_traffic_preview_start(&traffic->preview, sp_node_id(world, met));
        }
        return !sp_entity_is_null(met);
    default:
        if (sp_traffic_is_own(world, met)) {
            traffic->held = sp_node_id(world, met);
            ask_to_select(editor, traffic->held);
        }
        return traffic->held != 0;
    }
}

static void drag(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    sp_traffic_editor *traffic = state;
    const sp_world *world = editor->document->world;
    sp_entity held = sp_node_find(world, traffic->held);
    sp_vec3 place;
    if (sp_entity_is_null(held) || traffic->mode == SP_TRAFFIC_LINK || !hand->has_moved ||
        sp_vec2_distance(sp_gui_mouse(), traffic->last_pointer) == 0 || !sp_map_find_ground(editor, hand, &place)) {
        return;
    }
    traffic->last_pointer = sp_gui_mouse();
    const char *path = "Transform.Position";
    sp_entity parent = sp_node_of(world, held)->parent;
    if (traffic->mode == SP_TRAFFIC_PATROL) {
        path = sp_editor_format(editor, "NPC.Waypoints[%d].Position", traffic->held_stop);
    } else if (!sp_entity_is_null(parent)) {
        sp_pose pose = sp_transform_world_pose(world, parent);
        place = sp_pose_unapply(&pose, place);
    }
    sp_editor_ask_to_set(editor, traffic->held, path, sp_value_place(&editor->arena, place), hand->gesture);
}

static void release(sp_editor *editor, void *state, const sp_view_hand *hand, bool is_cut_short)
{
    sp_traffic_editor *traffic = state;
    const sp_world *world = editor->document->world;
    sp_id to = sp_node_id(world, sp_traffic_waypoint_at(world, hand));
    if (!is_cut_short && traffic->mode == SP_TRAFFIC_LINK && traffic->held && to && to != traffic->held) {
        ask_to_link(editor, traffic->held, to, !is_linked(world, traffic->held, to));
    }
    traffic->held = 0;
}

static void draw_junctions(sp_editor *editor, const sp_view_hand *hand, sp_entity met)
{
    const sp_world *world = editor->document->world;
    const sp_road_graph *graph = sp_roads_graph(world);
    const sp_road_node *aimed = sp_traffic_is_own(world, met) ? NULL : junction_at(editor, hand);
    int count = 0;
    for (size_t i = 0; graph && i < graph->nodes.count; i++) {
        const sp_road_node *node = &graph->nodes.items[i];
        if (node->arms.count >= 3 && (node == aimed || sp_traffic_is_near(&hand->viewport->sight, node->position))) {
            sp_map_draw_dot(&hand->viewport->sight, node->position, node == aimed ? 11 : 8,
                            sp_gui_color(SP_TONE_WARNING), node->junction.has_signals ? 0 : 2,
                            sp_editor_format(editor, "Junction %d", count++));
        }
    }
    if (aimed && has_selected_lights(editor->document, aimed)) {
        sp_map_draw_hint(hand, "Take the lights away");
    } else if (aimed) {
        sp_map_draw_hint(hand, aimed->junction.has_signals ? "Set these lights" : "Add traffic lights");
    } else if (sp_traffic_is_own(world, met)) {
        sp_map_draw_hint(hand, has_light(world, met) ? "Take the light away" : "Add a traffic light");
    }
}

/// The link or the waypoint that the button would make.
static void draw_offer(sp_editor *editor, const sp_view_hand *hand, sp_id from, sp_entity met, bool may_unlink)
{
    const sp_world *world = editor->document->world;
    const sp_sight *sight = &hand->viewport->sight;
    sp_id to = sp_node_id(world, met);
    sp_vec3 place;
    if (to) {
        place = sp_transform_world_position(world, met);
    } else if (sp_map_find_ground(editor, hand, &place)) {
        sp_map_draw_dot(sight, place, 6, sp_gui_color(SP_TONE_ACCENT), 2, NULL);
    } else {
        return;
    }
    if (from == to || sp_entity_is_null(sp_node_find(world, from))) {
        return;
    }
    bool unlinks = may_unlink && is_linked(world, from, to);
    sp_gui_tone tone = unlinks ? SP_TONE_ERROR : to ? SP_TONE_GOOD : SP_TONE_TEXT;
    sp_map_draw_arrow(sight, sp_transform_world_position(world, sp_node_find(world, from)), place, sp_gui_color(tone),
                      2);
    if (to) {
        sp_map_draw_hint(hand, unlinks ? "Unlink" : "Link");
    }
}

static void take_keys(sp_editor *editor, sp_traffic_editor *traffic)
{
    const sp_document *document = editor->document;
    bool is_chaining = traffic->mode == SP_TRAFFIC_ADD && chain_of(editor, traffic);
    bool patrols = traffic->mode == SP_TRAFFIC_PATROL && document->selection.count > 0;
    if (is_chaining && (sp_map_take_key(editor, "Escape") || sp_map_take_key(editor, "Return"))) {
        traffic->is_chaining = false;
    } else if (patrols && (sp_map_take_key(editor, "Escape") || sp_map_take_key(editor, "Return"))) {
        sp_editor_ask(editor, "selection.set", SP_EMPTY_TABLE, 0);
    } else if (traffic->preview.start && sp_map_take_key(editor, "Escape")) {
        traffic->preview = (sp_traffic_preview){0};
    } else if (traffic->mode != SP_TRAFFIC_SELECT && sp_map_take_key(editor, "Escape")) {
        traffic->mode = SP_TRAFFIC_SELECT;
    } else if (sp_traffic_is_own(document->world, sp_document_active(document)) && sp_map_take_key(editor, "Delete")) {
        sp_editor_ask(editor, "waypoint.delete", SP_EMPTY_TABLE, 0);
    }
}

static void draw_waypoint_work(sp_editor *editor, const sp_traffic_editor *traffic, const sp_view_hand *hand)
{
    const sp_world *world = editor->document->world;
    sp_entity met = sp_traffic_waypoint_at(world, hand);
    sp_traffic_draw_network(editor, traffic, hand);
    if (traffic->mode == SP_TRAFFIC_SIGNAL) {
        draw_junctions(editor, hand, met);
    } else if (traffic->mode == SP_TRAFFIC_ADD) {
        draw_offer(editor, hand, chain_of(editor, traffic), met, false);
    } else if (traffic->mode == SP_TRAFFIC_LINK && traffic->held) {
        draw_offer(editor, hand, traffic->held, met, true);
    } else if (!sp_entity_is_null(met) && traffic->mode == SP_TRAFFIC_PREVIEW) {
        sp_map_draw_hint(hand, "Send cars from here");
    } else if (!sp_entity_is_null(met) && !sp_traffic_is_own(world, met)) {
        sp_map_draw_hint(hand, "A road's own: change the road");
    }
    if (!sp_entity_is_null(met)) {
        sp_map_draw_dot(&hand->viewport->sight, sp_transform_world_position(world, met), 9, sp_gui_color(SP_TONE_TEXT),
                        2, NULL);
    }
}

static void draw(sp_editor *editor, void *state, const sp_view_hand *hand)
{
    sp_traffic_editor *traffic = state;
    if (hand->viewport->sight.is_flat) {
        return;
    }
    if (traffic->mode == SP_TRAFFIC_PATROL) {
        sp_patrol_draw(editor, hand);
    } else {
        draw_waypoint_work(editor, traffic, hand);
    }
    sp_traffic_draw_preview(editor, traffic, &hand->viewport->sight);
    if (!editor->holds_shortcuts) {
        take_keys(editor, traffic);
    }
}

static bool hides_gizmo(const sp_editor *editor, const void *state)
{
    return ((const sp_traffic_editor *)state)->mode != SP_TRAFFIC_SELECT ||
           sp_traffic_is_own(editor->document->world, sp_document_active(editor->document));
}

const sp_view_tool sp_traffic_tool = {press, drag, release, draw, hides_gizmo};
