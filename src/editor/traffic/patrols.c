// The stops of the selected NPC's patrol, in the viewport.
#include "editor/traffic/traffic.h"

#include "ecs/query.h"
#include "edit/siting.h"
#include "game/npc/npc.h"
#include "scene/transform.h"

static const sp_color route_color = {0.85, 0.25, 0.85, 1};

static const sp_npc *selected_npc(const sp_document *document, sp_id *id)
{
    sp_entity entity = sp_document_active(document);
    *id = sp_node_id(document->world, entity);
    return sp_get(document->world, entity, &sp_npc_component);
}

/// -1 if there is none.
static int stop_at(const sp_npc *npc, const sp_view_hand *hand)
{
    for (size_t i = 0; npc && i < npc->waypoints.count; i++) {
        if (sp_map_is_under_pointer(hand, npc->waypoints.items[i].position)) {
            return (int)i;
        }
    }
    return -1;
}

static sp_id npc_at(const sp_world *world, const sp_view_hand *hand)
{
    for (sp_query q = SP_QUERY(world, &sp_npc_component); sp_query_next(&q);) {
        if (sp_map_is_under_pointer(hand, sp_transform_world_position(world, q.entity))) {
            return sp_node_id(world, q.entity);
        }
    }
    return 0;
}

static void ask_for_npc(sp_editor *editor, sp_vec3 place, uint64_t gesture)
{
    sp_arena *arena = &editor->arena;
    sp_value components =
        SP_TABLE(arena, {"Transform", SP_TABLE(arena, {"Position", sp_value_place(arena, place)})},
                 {"Mesh", SP_TABLE(arena, {"FilePath", sp_value_text("builtin:person")})}, {"NPC", SP_EMPTY_TABLE});
    sp_editor_ask(editor, "entity.create", SP_TABLE(arena, {"tag", sp_value_text("Guard")}, {"components", components}),
                  gesture);
}

bool sp_patrol_press(sp_editor *editor, sp_traffic_editor *traffic, const sp_view_hand *hand)
{
    sp_arena *arena = &editor->arena;
    sp_id id = 0;
    const sp_npc *npc = selected_npc(editor->document, &id);
    sp_id other = npc_at(editor->document->world, hand);
    sp_vec3 place;
    traffic->held_stop = stop_at(npc, hand);
    if (traffic->held_stop >= 0) {
        traffic->held = id;
    } else if (other && other != id) {
        sp_editor_ask(editor, "selection.set", SP_TABLE(arena, {"entities", sp_editor_one(editor, other)}), 0);
    } else if (!sp_map_find_ground(editor, hand, &place)) {
        return false;
    } else if (npc) {
        traffic->held = id;
        traffic->held_stop = (int)npc->waypoints.count;
        sp_editor_ask(editor, "patrol.add",
                      SP_TABLE(arena, {"npc", sp_value_entity(arena, id)}, {"position", sp_value_place(arena, place)}),
                      hand->gesture);
    } else {
        ask_for_npc(editor, place, hand->gesture);
    }
    return true;
}

static void draw_route(sp_editor *editor, const sp_sight *sight, sp_entity entity, const sp_npc *npc)
{
    const sp_world *world = editor->document->world;
    bool is_selected = sp_entity_equal(entity, sp_document_active(editor->document));
    sp_color color = sp_map_faded(route_color, is_selected ? 1 : 0.45);
    sp_vec3 home = sp_transform_world_position(world, entity);
    const sp_npc_waypoint *stops = npc->waypoints.items;
    size_t count = npc->waypoints.count;
    for (size_t i = 0; i < count; i++) {
        sp_map_draw_arrow(sight, i == 0 ? home : stops[i - 1].position, stops[i].position, color, i == 0 ? 1 : 2);
    }
    if (count > 2 && npc->loops_waypoints) {
        sp_map_draw_arrow(sight, stops[count - 1].position, stops[0].position, color, 2);
    }
    sp_map_draw_dot(sight, home, 8, is_selected ? sp_gui_color(SP_TONE_TEXT) : route_color, 2, NULL);
    for (size_t i = 0; is_selected && i < count; i++) {
        sp_vec2 at;
        sp_map_draw_dot(sight, stops[i].position, 6, color, 0, sp_editor_format(editor, "Patrol stop %zu", i));
        if (sp_sight_project(sight, stops[i].position, &at)) {
            sp_viewport_draw_label(sp_vec2_add(at, (sp_vec2){8, -28}), sp_editor_format(editor, "%zu", i));
        }
    }
}

void sp_patrol_draw(sp_editor *editor, const sp_view_hand *hand)
{
    const sp_world *world = editor->document->world;
    const sp_sight *sight = &hand->viewport->sight;
    for (sp_query q = SP_QUERY(world, &sp_npc_component); sp_query_next(&q);) {
        draw_route(editor, sight, q.entity, q.items[0]);
    }
    sp_id id = 0;
    const sp_npc *npc = selected_npc(editor->document, &id);
    int stop = stop_at(npc, hand);
    sp_id other = npc_at(world, hand);
    sp_color color = route_color;
    sp_vec3 place;
    if (hand->is_held || !sp_map_find_ground(editor, hand, &place)) {
        return;
    }
    if (npc && stop >= 0) {
        sp_map_draw_dot(sight, npc->waypoints.items[stop].position, 9, sp_gui_color(SP_TONE_TEXT), 2, NULL);
        sp_map_draw_hint(hand, "Drag to move. Delete removes it");
        if (sp_map_take_key(editor, "Delete")) {
            sp_editor_ask(
                editor, "patrol.remove",
                SP_TABLE(&editor->arena, {"npc", sp_value_entity(&editor->arena, id)}, {"index", sp_value_int(stop)}),
                0);
        }
    } else if (other && other != id) {
        sp_map_draw_hint(hand, "Edit this one's patrol");
    } else if (npc) {
        size_t count = npc->waypoints.count;
        sp_vec3 last = count > 0 ? npc->waypoints.items[count - 1].position
                                 : sp_transform_world_position(world, sp_node_find(world, id));
        sp_map_draw_arrow(sight, last, place, sp_map_faded(color, 0.6), 1.5);
        sp_map_draw_dot(sight, place, 6, color, 2, NULL);
    } else {
        sp_map_draw_box(sight, place, (sp_vec3){0.6, 1.8, 0.4}, 0, color);
        sp_map_draw_hint(hand, "Place an NPC");
    }
}
