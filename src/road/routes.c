#include "road/routes.h"

#include "core/hash.h"
#include "road/waypoint.h"
#include "scene/node.h"
#include "scene/transform.h"

/// An exit that is less than this off straight ahead is no turn; one that is more than the second is too sharp.
#define STRAIGHT_ANGLE 0.6
#define SHARPEST_TURN 2.2

typedef struct lane {
    const sp_road_edge *edge;
    int from_end; ///< The end of the edge that its traffic comes from.
    int number;
} lane;

typedef enum waypoint_role {
    LANE_START,
    LANE_END,
} waypoint_role;

static sp_id id_of(lane l, waypoint_role role)
{
    return sp_hash_combine(l.edge->key, (uint64_t)l.number << 2 | (uint64_t)l.from_end << 1 | role) | 1;
}

static int lanes_from(const sp_road_edge *edge, int end)
{
    return edge->profile.has_waypoints ? sp_road_lane_count(&edge->profile, end == 1) : 0;
}

typedef enum leniency {
    BY_THE_BOOK,
    FROM_ANY_LANE,
    HOWEVER_SHARP,
    EVEN_BACK,
} leniency;

/// Links a lane to one arm, if the rules allow. A turn is made from the nearest lane, into any.
static void link_to_arm(const sp_road_graph *graph, lane in, const sp_road_arm *own, const sp_road_arm *exit,
                        leniency rule, sp_waypoint *waypoint)
{
    const sp_road_edge *edge = sp_arm_edge(graph, exit);
    int last_in = lanes_from(in.edge, in.from_end) - 1;
    int last_out = lanes_from(edge, exit->end) - 1;
    double towards_kerb = (sp_arm_gap(own, exit) - SP_PI) * graph->kerb_side;
    if (last_out < 0 || (exit == own && rule < EVEN_BACK) ||
        (fabs(towards_kerb) > SHARPEST_TURN && rule < HOWEVER_SHARP)) {
        return;
    }
    int first = in.number < last_out ? in.number : last_out;
    int last = in.number == last_in ? last_out : first;
    if (rule == BY_THE_BOOK && graph->nodes.items[edge->ends[exit->end].node].arms.count == 3) {
        // With a turning on one side only, traffic in the other lanes could never reach it.
        first -= first > 0;
        last += last < last_out;
    }
    if (fabs(towards_kerb) > STRAIGHT_ANGLE && rule == BY_THE_BOOK) {
        if (in.number != (towards_kerb > 0 ? 0 : last_in)) {
            return;
        }
        first = 0;
        last = last_out;
    }
    for (int number = first; number <= last; number++) {
        sp_array_push(&waypoint->next, id_of((lane){edge, exit->end, number}, LANE_START));
    }
}

static const sp_road_arm *arm_of(const sp_road_graph *graph, const sp_road_edge *edge, int end)
{
    const sp_road_arm *arm = graph->nodes.items[edge->ends[end].node].arms.items;
    while (sp_arm_edge(graph, arm) != edge || arm->end != end) {
        arm++;
    }
    return arm;
}

static void link_onwards(const sp_road_graph *graph, lane in, sp_waypoint *waypoint)
{
    const sp_road_node *node = &graph->nodes.items[in.edge->ends[1 - in.from_end].node];
    const sp_road_arm *own = arm_of(graph, in.edge, 1 - in.from_end);
    leniency rule = node->arms.count > 2 ? BY_THE_BOOK : FROM_ANY_LANE;
    for (; rule <= EVEN_BACK && waypoint->next.count == 0; rule++) {
        SP_EACH (const sp_road_arm, exit, &node->arms) {
            link_to_arm(graph, in, own, exit, rule, waypoint);
        }
    }
}

static sp_pose pose_on_lane(lane l, double along, double offset)
{
    sp_vec2 direction = sp_vec2_scale(sp_line_direction(&l.edge->line, along), l.from_end == 0 ? 1 : -1);
    return (sp_pose){
        sp_line_beside(&l.edge->line, along, offset), sp_quat_from_axis(SP_UP, sp_yaw_of(direction)), {1, 1, 1}};
}

/// Takes over the waypoint's lists.
static void spawn_waypoint(sp_world *world, sp_entity parent, sp_id id, const sp_pose *pose, sp_waypoint *waypoint)
{
    sp_entity entity = sp_node_spawn_transient_as(world, parent, "Waypoint", id);
    ((sp_transform *)sp_modify(world, entity, &sp_transform_component))->local = *pose;
    *(sp_waypoint *)sp_add(world, entity, &sp_waypoint_component, NULL) = *waypoint;
}

static void spawn_lane(sp_world *world, sp_entity parent, const sp_road_graph *graph, lane l)
{
    const sp_road_edge *edge = l.edge;
    const sp_road_end *arrival = &edge->ends[1 - l.from_end];
    double offset = sp_road_lane_offset(&edge->profile, l.number) * graph->kerb_side * (l.from_end == 0 ? 1 : -1);
    double from = sp_edge_along(edge, l.from_end, edge->ends[l.from_end].stop);
    double to = sp_edge_along(edge, 1 - l.from_end, arrival->stop);
    sp_pose first = pose_on_lane(l, from, offset);
    sp_pose last = pose_on_lane(l, to, offset);
    sp_waypoint start = sp_waypoint_defaults;
    start.speed_limit = edge->profile.speed_limit;
    start.road = edge->road;
    sp_waypoint end = start;

    sp_line path = {0};
    sp_line_copy(&edge->line, from, to, offset, &path);
    for (size_t i = 1; i + 1 < path.count; i++) {
        sp_array_push(&start.via, sp_pose_unapply(&first, path.items[i].point));
    }
    sp_array_deinit(&path);
    sp_array_push(&start.next, id_of(l, LANE_END));
    spawn_waypoint(world, parent, id_of(l, LANE_START), &first, &start);

    end.is_intersection = arrival->yields;
    end.has_traffic_light = arrival->has_signal;
    end.light_cycle_seconds = graph->nodes.items[arrival->node].junction.light_cycle_seconds;
    end.light_phase = arrival->light_phase;
    link_onwards(graph, l, &end);
    spawn_waypoint(world, parent, id_of(l, LANE_END), &last, &end);
}

static const sp_road_arm *neighbour_of(const sp_road_node *node, const sp_road_arm *arm, int hand)
{
    size_t step = hand > 0 ? 1 : node->arms.count - 1;
    return &node->arms.items[((size_t)(arm - node->arms.items) + step) % node->arms.count];
}

/// Where the sidewalk on one side of an edge meets its neighbour's. False at a road's open end.
static bool find_corner(const sp_road_graph *graph, const sp_road_edge *edge, int end, int side, sp_vec3 *corner)
{
    const sp_road_node *node = &graph->nodes.items[edge->ends[end].node];
    const sp_road_arm *own = arm_of(graph, edge, end);
    *corner = side * sp_arm_right(own) > 0 ? own->corner : neighbour_of(node, own, -1)->corner;
    return node->arms.count > 1;
}

static void add_segment(sp_sidewalk *sidewalk, const sp_road_edge *edge, sp_line *line, double width, bool is_crossing)
{
    sp_sidewalk_segment segment = {.width = width, .is_crossing = is_crossing};
    SP_EACH (const sp_station, station, line) {
        sp_array_push(&segment.points, sp_vec3_add_scaled(station->point, SP_UP, edge->profile.sidewalk_height));
    }
    if (line->count >= 2) {
        sp_array_push(&sidewalk->segments, segment);
    } else {
        sp_array_deinit(&segment.points);
    }
    sp_array_deinit(line);
}

static void add_side(sp_sidewalk *sidewalk, const sp_road_graph *graph, const sp_road_edge *edge, int side)
{
    double width = sp_road_sidewalk_width(&edge->profile, side);
    if (width == 0) {
        return;
    }
    sp_line line = {0};
    sp_vec3 corner;
    if (find_corner(graph, edge, 0, side, &corner)) {
        sp_line_add(&line, corner);
    }
    sp_line_copy(&edge->line, edge->ends[0].setback, sp_edge_along(edge, 1, edge->ends[1].setback),
                 side * (sp_road_half_width(&edge->profile) + width / 2), &line);
    if (find_corner(graph, edge, 1, side, &corner)) {
        sp_line_add(&line, corner);
    }
    add_segment(sidewalk, edge, &line, width, false);
}

static bool has_sidewalk_nearby(const sp_road_graph *graph, const sp_road_node *node)
{
    bool has = false;
    SP_EACH (const sp_road_arm, arm, &node->arms) {
        has |= sp_arm_edge(graph, arm)->profile.sidewalks != SP_SIDES_NONE;
    }
    return has;
}

/// People also cross where a road ends, where a junction has no room for a zebra, and where a sidewalk gives out.
static void add_crossing(sp_sidewalk *sidewalk, const sp_road_graph *graph, const sp_road_edge *edge, int end)
{
    const sp_road_end *here = &edge->ends[end];
    const sp_road_node *node = &graph->nodes.items[here->node];
    const sp_road_arm *own = arm_of(graph, edge, end);
    bool has_both = edge->profile.sidewalks == SP_SIDES_BOTH;
    sp_line line = {0};
    if (!node->junction.has_crossings) {
        return;
    }
    if (has_both && node->arms.count != 2) {
        double along = sp_edge_along(edge, end, here->setback + (here->has_crossing ? SP_CROSSING_WIDTH / 2 : 0));
        double offset = sp_road_half_width(&edge->profile) + edge->profile.sidewalk_width / 2;
        sp_line_add(&line, sp_line_beside(&edge->line, along, -offset));
        sp_line_add(&line, sp_line_beside(&edge->line, along, offset));
    } else if (!has_both && node->arms.count > 1 && has_sidewalk_nearby(graph, node)) {
        bool carries_on = node->arms.count == 2 &&
                          sp_arm_edge(graph, neighbour_of(node, own, 1))->profile.sidewalks == edge->profile.sidewalks;
        sp_line_add(&line, own->corner);
        sp_line_add(&line, carries_on ? own->corner : neighbour_of(node, own, -1)->corner);
    }
    add_segment(sidewalk, edge, &line, SP_CROSSING_WIDTH, true);
}

sp_entity sp_routes_spawn(sp_world *world, const sp_road_graph *graph, const sp_road_edge *edge)
{
    sp_entity routes = sp_node_spawn_transient_as(world, SP_NO_ENTITY, "Sidewalk", edge->key);
    sp_sidewalk sidewalk = {.road = edge->road};
    add_side(&sidewalk, graph, edge, -1);
    add_side(&sidewalk, graph, edge, 1);
    for (int end = 0; end < 2; end++) {
        add_crossing(&sidewalk, graph, edge, end);
        for (int number = 0; number < lanes_from(edge, end); number++) {
            spawn_lane(world, routes, graph, (lane){edge, end, number});
        }
    }
    *(sp_sidewalk *)sp_add(world, routes, &sp_sidewalk_component, NULL) = sidewalk;
    return routes;
}
