#include "edit/signals.h"

#include "core/hash.h"
#include "core/rounding.h"
#include "edit/commands/commands.h"
#include "edit/road_snaps.h"
#include "road/course.h"
#include "scene/transform.h"

/// To a junction of other roads than before.
static const double furthest_leap = 60;

typedef struct sp_noted_signal {
    sp_id lights;
    sp_id road;      ///< One of its junction's that is changing.
    sp_vec3 on_road; ///< The junction, in that one's space.
    uint64_t roads;  ///< A hash of all of them.
} noted_signal;

/// Each counts once, in any order.
static uint64_t hash_of_roads(const sp_road_graph *graph, const sp_road_node *node)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < node->arms.count; i++) {
        sp_id road = sp_arm_edge(graph, &node->arms.items[i])->road;
        size_t first = 0;
        while (sp_arm_edge(graph, &node->arms.items[first])->road != road) {
            first++;
        }
        hash += first == i ? sp_hash_mix(road) : 0;
    }
    return hash;
}

/// One of the set that has an arm at a junction; 0 if none has, or if the node is no junction.
static sp_id road_among(const sp_road_graph *graph, const sp_road_node *node, const sp_map *roads)
{
    for (size_t i = 0; node->arms.count >= 3 && i < node->arms.count; i++) {
        sp_id road = sp_arm_edge(graph, &node->arms.items[i])->road;
        if (road != 0 && sp_map_find(roads, road)) {
            return road;
        }
    }
    return 0;
}

/// Returns whether there is a road among them.
static bool list_changing(const sp_world *world, const sp_ids *entities, bool trees, sp_map *changing)
{
    bool has_road = false;
    SP_EACH (const sp_id, id, entities) {
        sp_entity root = sp_node_find(world, *id);
        for (sp_entity at = root; !sp_entity_is_null(at); at = trees ? sp_node_next(world, root, at) : SP_NO_ENTITY) {
            sp_map_put(changing, sp_node_id(world, at), 1);
            has_road = has_road || sp_has(world, at, &sp_road_component);
        }
    }
    return has_road;
}

static void settle_now(sp_document *document)
{
    document->is_settled = false;
    sp_document_settle(document);
    document->is_settled = false;
}

static sp_signals note_junctions(sp_edit *edit, const sp_map *changing)
{
    const sp_world *world = edit->world;
    const sp_road_graph *graph = sp_roads_graph(world);
    size_t most = sp_count(world, &sp_junction_component);
    sp_signals signals = {sp_arena_alloc(edit->arena, most * sizeof(noted_signal))};
    for (size_t i = 0; graph && i < graph->nodes.count && signals.count < most; i++) {
        const sp_road_node *node = &graph->nodes.items[i];
        sp_id road = road_among(graph, node, changing);
        const sp_node *lights = road ? sp_node_of(world, sp_road_junction_entity(world, node)) : NULL;
        if (lights && !lights->transient && !sp_map_find(changing, lights->id)) {
            sp_pose pose = sp_transform_world_pose(world, sp_node_find(world, road));
            signals.items[signals.count++] =
                (noted_signal){lights->id, road, sp_pose_unapply(&pose, node->position), hash_of_roads(graph, node)};
        }
    }
    return signals;
}

sp_signals sp_signals_note(sp_edit *edit, const sp_ids *entities, bool trees)
{
    sp_signals signals = {0};
    sp_map changing = {0};
    if (sp_count(edit->world, &sp_junction_component) > 0 && list_changing(edit->world, entities, trees, &changing)) {
        sp_document_settle(edit->document);
        signals = note_junctions(edit, &changing);
    }
    sp_map_deinit(&changing);
    return signals;
}

/// Lights that are yet to follow may be lying on any junction, and do not count.
static bool is_taken(const sp_world *world, const sp_road_node *node, const sp_map *waiting)
{
    sp_id lights = sp_node_id(world, sp_road_junction_entity(world, node));
    return lights != 0 && !sp_map_find(waiting, lights);
}

/// A junction stays put if its road slides along itself, and goes with the road if that moves across the other.
static const sp_road_node *find_junction(const sp_world *world, const noted_signal *signal, const sp_map *waiting)
{
    const sp_road_graph *graph = sp_roads_graph(world);
    sp_pose pose = sp_transform_world_pose(world, sp_node_find(world, signal->road));
    sp_vec3 carried = sp_pose_apply(&pose, signal->on_road);
    sp_vec3 left = sp_transform_world_position(world, sp_node_find(world, signal->lights));
    sp_map road = {0};
    sp_map_put(&road, signal->road, 1);
    const sp_road_node *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; graph && i < graph->nodes.count; i++) {
        const sp_road_node *node = &graph->nodes.items[i];
        if (!road_among(graph, node, &road)) {
            continue;
        }
        bool is_same = hash_of_roads(graph, node) == signal->roads;
        double distance = fmin(sp_vec3_distance(node->position, carried), sp_vec3_distance(node->position, left));
        double cost = distance + (is_same ? 0 : SP_LONGEST_ROAD);
        if (cost < least && (is_same || distance < furthest_leap) && !is_taken(world, node, waiting)) {
            least = cost;
            best = node;
        }
    }
    sp_map_deinit(&road);
    return best;
}

static bool move_lights(sp_edit *edit, sp_id id, sp_vec3 place)
{
    sp_entity lights = sp_node_find(edit->world, id);
    sp_pose pose = sp_transform_world_pose(edit->world, lights);
    sp_vec3 start = pose.position;
    pose.position = (sp_vec3){sp_round_to(place.x, 100), place.y, sp_round_to(place.z, 100)};
    return sp_vec3_distance(pose.position, start) < 0.01 || sp_edit_place(edit, lights, &pose);
}

bool sp_signals_follow(sp_edit *edit, const sp_signals *signals)
{
    if (signals->count == 0) {
        return true;
    }
    settle_now(edit->document);
    sp_map waiting = {0};
    for (size_t i = 0; i < signals->count; i++) {
        sp_map_put(&waiting, signals->items[i].lights, 1);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < signals->count; i++) {
        const sp_road_node *junction = find_junction(edit->world, &signals->items[i], &waiting);
        ok = !junction || move_lights(edit, signals->items[i].lights, junction->position);
        sp_map_remove(&waiting, signals->items[i].lights);
    }
    sp_map_deinit(&waiting);
    return ok;
}
