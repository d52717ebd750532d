#include "edit/road_snaps.h"

#include "ecs/query.h"
#include "scene/node.h"
#include "scene/transform.h"

static const double junction_reach = 12;
static const double widest_half = 30;
static const double lane_reach = 10;
static const double frontage_reach = 40;

static bool is_part_of(const sp_road_graph *graph, const sp_road_node *node, sp_id road)
{
    SP_EACH (const sp_road_arm, arm, &node->arms) {
        if (sp_arm_edge(graph, arm)->road != road) {
            return false;
        }
    }
    return true;
}

static const sp_road_node *nearest_node(const sp_road_graph *graph, sp_vec3 point, double reach, size_t fewest_arms,
                                        size_t most_arms, sp_id except)
{
    const sp_road_node *found = NULL;
    for (size_t i = 0; graph && i < graph->nodes.count; i++) {
        const sp_road_node *node = &graph->nodes.items[i];
        double distance = sp_vec2_distance(sp_on_plan(node->position), sp_on_plan(point));
        if (distance <= reach && node->arms.count >= fewest_arms && node->arms.count <= most_arms &&
            !is_part_of(graph, node, except)) {
            reach = distance;
            found = node;
        }
    }
    return found;
}

sp_road_snap sp_road_snap_point(const sp_world *world, sp_vec3 point, double reach, sp_id except)
{
    const sp_road_graph *graph = sp_roads_graph(world);
    const sp_road_node *node = nearest_node(graph, point, reach, 1, SIZE_MAX, except);
    if (node) {
        return (sp_road_snap){node->arms.count == 1 ? SP_SNAP_END : SP_SNAP_JOINT, node->position};
    }
    sp_road_snap snap = {SP_SNAP_NONE, point};
    double least = widest_half;
    for (size_t i = 0; graph && i < graph->edges.count; i++) {
        const sp_road_edge *edge = &graph->edges.items[i];
        sp_nearest where = sp_line_nearest(&edge->line, sp_on_plan(point));
        if (edge->road != except && where.distance < fmin(least, sp_road_reach(&edge->profile))) {
            least = where.distance;
            snap = (sp_road_snap){SP_SNAP_SIDE, sp_line_point(&edge->line, where.along)};
        }
    }
    return snap;
}

const sp_road_node *sp_road_junction_near(const sp_world *world, sp_vec3 point, double reach)
{
    return nearest_node(sp_roads_graph(world), point, reach, 3, SIZE_MAX, 0);
}

sp_entity sp_road_junction_entity(const sp_world *world, const sp_road_node *node)
{
    for (sp_query q = SP_QUERY(world, &sp_junction_component); sp_query_next(&q);) {
        sp_vec3 place = sp_transform_world_position(world, q.entity);
        if (sp_vec3_distance(place, node->position) <= junction_reach &&
            sp_road_junction_near(world, place, junction_reach) == node) {
            return q.entity;
        }
    }
    return SP_NO_ENTITY;
}

static double whole_yaw_of(sp_vec3 direction)
{
    return round(sp_degrees(sp_yaw_of(sp_on_plan(direction)))) + 0.0;
}

double sp_road_yaw_towards(const sp_world *world, sp_vec3 point, double otherwise)
{
    const sp_road_graph *graph = sp_roads_graph(world);
    sp_nearest where = {0};
    const sp_road_edge *edge = graph ? sp_road_graph_nearest(graph, point, frontage_reach, &where) : NULL;
    return edge ? whole_yaw_of(sp_vec3_sub(sp_line_point(&edge->line, where.along), point)) : otherwise;
}

double sp_road_yaw_along(const sp_world *world, sp_vec3 point, double otherwise)
{
    const sp_road_graph *graph = sp_roads_graph(world);
    sp_nearest where = {0};
    const sp_road_edge *edge = graph ? sp_road_graph_nearest(graph, point, lane_reach, &where) : NULL;
    if (!edge) {
        return otherwise;
    }
    const sp_line *line = &edge->line;
    sp_vec3 ahead = sp_vec3_sub(sp_line_point(line, fmin(where.along + 1, sp_line_length(line))),
                                sp_line_point(line, fmax(where.along - 1, 0)));
    double right = sp_vec3_dot(sp_vec3_sub(point, sp_line_point(line, where.along)), sp_vec3_cross(ahead, SP_UP));
    bool is_oncoming = !edge->profile.one_way && right * graph->kerb_side < 0;
    return whole_yaw_of(sp_vec3_scale(ahead, is_oncoming ? -1 : 1));
}

/// The yaws of the arms by which a piece can be joined and look different, from its middle outwards.
static size_t list_arms(sp_road_type type, bool bends_left, double yaws_deg[3])
{
    yaws_deg[0] = 180;
    if (type == SP_ROAD_CORNER_90) {
        yaws_deg[bends_left] = 90;
        yaws_deg[!bends_left] = 180;
        return 2;
    }
    yaws_deg[1] = 90;
    yaws_deg[2] = -90;
    return type == SP_ROAD_T_JUNCTION ? 3 : 1;
}

/// A corner's arm follows a chord, and pieces that were joined by that would drift askew.
static sp_vec2 inwards_at(const sp_world *world, const sp_road_node *end)
{
    const sp_road_arm *arm = &end->arms.items[0];
    sp_entity entity = sp_node_find(world, sp_arm_edge(sp_roads_graph(world), arm)->road);
    const sp_road *road = sp_get(world, entity, &sp_road_component);
    if (!road || road->points.count > 0 || road->type != SP_ROAD_CORNER_90) {
        return arm->direction;
    }
    return sp_vec2_towards(sp_on_plan(end->position), sp_on_plan(sp_transform_world_position(world, entity)));
}

sp_piece_fit sp_road_fit_piece(const sp_world *world, const sp_road *piece, sp_vec3 point, int turns)
{
    const sp_road_node *end = nearest_node(sp_roads_graph(world), point, 0.9 * piece->length, 1, 1, 0);
    if (!end) {
        return (sp_piece_fit){point, 90.0 * (turns % 4), {SP_SNAP_NONE, point}};
    }
    sp_vec2 inwards = inwards_at(world, end);
    sp_vec2 to_point = sp_vec2_sub(sp_on_plan(point), sp_on_plan(end->position));
    double yaws_deg[3];
    size_t count = list_arms(piece->type, sp_vec2_cross(inwards, to_point) > 0, yaws_deg);
    return (sp_piece_fit){sp_vec3_add_scaled(end->position, sp_at_height(inwards, 0), -piece->length / 2),
                          sp_degrees(sp_yaw_of(inwards)) - yaws_deg[(size_t)turns % count],
                          {SP_SNAP_END, end->position}};
}
