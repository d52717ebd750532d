#include "road/junctions.h"

#include <stdlib.h>

/// An arm's direction is towards the point this far along it.
#define SIGHT_DISTANCE 8.0

/// Two arms that are further apart than this are one road that bends, and no kerb is rounded between them.
#define WIDEST_CORNER (5 * SP_PI / 6)

#define GREATEST_SETBACK 28.0
#define SHORTEST_LANE 0.5
#define STOP_LINE_GAP 1.0

/// A lane that is shorter than this lies inside a larger junction, and no one should wait on it.
#define SHORTEST_QUEUE 7.0

#define LEVELLING_DISTANCE 14.0
#define SLOPE_STEP 4.0

double sp_arm_gap(const sp_road_arm *arm, const sp_road_arm *next)
{
    double angle = atan2(sp_vec2_cross(arm->direction, next->direction), sp_vec2_dot(arm->direction, next->direction));
    return angle > 0 ? angle : angle + 2 * SP_PI;
}

static int compare_arms(const void *left, const void *right)
{
    const sp_road_arm *a = left;
    const sp_road_arm *b = right;
    double by_angle = atan2(a->direction.y, a->direction.x) - atan2(b->direction.y, b->direction.x);
    double order = by_angle != 0 ? by_angle : (2.0 * a->edge + a->end) - (2.0 * b->edge + b->end);
    return (order > 0) - (order < 0);
}

static void order_arms(const sp_road_graph *graph, sp_road_node *node)
{
    SP_EACH (sp_road_arm, arm, &node->arms) {
        const sp_road_edge *edge = sp_arm_edge(graph, arm);
        double sight = fmin(SIGHT_DISTANCE, sp_line_length(&edge->line) / 2);
        sp_vec3 ahead = sp_line_point(&edge->line, sp_edge_along(edge, arm->end, sight));
        arm->direction = sp_vec2_towards(sp_on_plan(node->position), sp_on_plan(ahead));
    }
    if (node->arms.count > 1) {
        qsort(node->arms.items, node->arms.count, sizeof(sp_road_arm), compare_arms);
    }
}

static sp_road_end *end_of(const sp_road_graph *graph, const sp_road_arm *arm)
{
    return &graph->edges.items[arm->edge].ends[arm->end];
}

static double half_width_of(const sp_road_graph *graph, const sp_road_arm *arm)
{
    return sp_road_half_width(&sp_arm_edge(graph, arm)->profile);
}

static const sp_road_arm *next_arm(const sp_road_node *node, const sp_road_arm *arm)
{
    return arm + 1 < node->arms.items + node->arms.count ? arm + 1 : node->arms.items;
}

/// How far along one arm the kerb between it and another stops turning.
static double kerb_tangent(double own_half_width, double other_half_width, double gap)
{
    if (gap > WIDEST_CORNER) {
        return fmax(other_half_width - own_half_width, 0) * 3 + (fabs(gap - SP_PI) > 0.1 ? 3 : 0.5);
    }
    double tangent = (other_half_width + SP_KERB_RADIUS + (own_half_width + SP_KERB_RADIUS) * cos(gap)) / sin(gap);
    return sp_clamp(tangent, 1, GREATEST_SETBACK);
}

static void set_back(const sp_road_graph *graph, const sp_road_node *node)
{
    SP_EACH (const sp_road_arm, arm, &node->arms) {
        const sp_road_arm *next = next_arm(node, arm);
        double gap = sp_arm_gap(arm, next);
        double left = half_width_of(graph, arm);
        double right = half_width_of(graph, next);
        end_of(graph, arm)->setback = fmax(end_of(graph, arm)->setback, kerb_tangent(left, right, gap));
        end_of(graph, next)->setback = fmax(end_of(graph, next)->setback, kerb_tangent(right, left, gap));
    }
}

/// What does not fit on a short edge is left out or squeezed.
static void fit_ends(const sp_road_graph *graph, sp_road_edge *edge)
{
    double room = fmax(sp_line_length(&edge->line) - SHORTEST_LANE, 0);
    double squeeze = fmin(room / (edge->ends[0].setback + edge->ends[1].setback), 1);
    room -= (edge->ends[0].setback + edge->ends[1].setback) * squeeze;
    for (sp_road_end *end = edge->ends; end < edge->ends + 2; end++) {
        bool is_open = graph->nodes.items[end->node].arms.count == 1; // Then traffic turns before the road runs out.
        end->setback *= squeeze;
        end->stop = end->setback + (is_open ? fmin(1.1 * sp_road_half_width(&edge->profile), room) : 0);
        room -= end->stop - end->setback;
    }
    for (sp_road_end *end = edge->ends; end < edge->ends + 2; end++) {
        const sp_road_node *node = &graph->nodes.items[end->node];
        end->has_crossing = node->arms.count >= 3 && node->junction.has_crossings &&
                            edge->profile.sidewalks == SP_SIDES_BOTH && room >= SP_CROSSING_WIDTH + STOP_LINE_GAP;
        if (end->has_crossing) {
            end->stop += SP_CROSSING_WIDTH + STOP_LINE_GAP;
            room -= SP_CROSSING_WIDTH + STOP_LINE_GAP;
        }
    }
}

static double rank_of(const sp_road_graph *graph, const sp_road_arm *arm)
{
    const sp_road_profile *profile = &sp_arm_edge(graph, arm)->profile;
    return profile->has_priority * 1e5 + profile->speed_limit * 100 + profile->lanes;
}

/// The two arms that make the through road: the most important pair that is nearly straight. False if there is none.
static bool find_through_road(const sp_road_graph *graph, const sp_road_node *node, const sp_road_arm *pair[2])
{
    double best = 0;
    SP_EACH (const sp_road_arm, a, &node->arms) {
        for (const sp_road_arm *b = a + 1; b < node->arms.items + node->arms.count; b++) {
            double straightness = -sp_vec2_dot(a->direction, b->direction);
            double merit = rank_of(graph, a) + rank_of(graph, b) + straightness / 2;
            bool is_signed = sp_arm_edge(graph, a)->profile.has_priority && sp_arm_edge(graph, b)->profile.has_priority;
            if ((is_signed || straightness > 0.7) && merit > best) {
                best = merit;
                pair[0] = a;
                pair[1] = b;
            }
        }
    }
    return pair[0] != NULL;
}

static void give_way(const sp_road_graph *graph, const sp_road_node *node)
{
    const sp_road_arm *through[2] = {NULL, NULL};
    sp_vec2 axis = find_through_road(graph, node, through) ? through[0]->direction : node->arms.items[0].direction;
    // By the compass, so that the junctions of a dual carriageway agree on who has green.
    bool axis_goes_first = fabs(axis.x) > fabs(axis.y);
    SP_EACH (const sp_road_arm, arm, &node->arms) {
        const sp_road_edge *edge = sp_arm_edge(graph, arm);
        sp_road_end *end = end_of(graph, arm);
        bool is_through = arm == through[0] || arm == through[1];
        bool is_along = is_through || fabs(sp_vec2_dot(arm->direction, axis)) > 0.85;
        bool starts_at_junction = graph->nodes.items[edge->ends[1 - arm->end].node].arms.count >= 3;
        double queue = sp_line_length(&edge->line) - edge->ends[0].stop - edge->ends[1].stop;
        end->yields = !is_through;
        end->has_signal = node->junction.has_signals && sp_road_lane_count(&edge->profile, arm->end == 0) > 0 &&
                          (queue >= SHORTEST_QUEUE || !starts_at_junction);
        end->light_phase = fmod(node->junction.light_phase + (is_along == axis_goes_first ? 0 : 0.5), 1);
    }
}

void sp_junctions_lay_out(sp_road_graph *graph)
{
    SP_EACH (sp_road_node, node, &graph->nodes) {
        order_arms(graph, node);
        set_back(graph, node);
    }
    SP_EACH (sp_road_edge, edge, &graph->edges) {
        fit_ends(graph, edge);
    }
    SP_EACH (const sp_road_node, node, &graph->nodes) {
        if (node->arms.count >= 3) {
            give_way(graph, node);
        }
    }
}

/// How much of the first `distance` from an end counts for climbing: none of `level`, and then more and more.
static double climbing_distance(double distance, double level, double easing)
{
    double beyond = fmax(distance - level, 0);
    return beyond < easing ? beyond * beyond / (2 * easing) : beyond - easing / 2;
}

static bool is_level(const sp_line *line)
{
    SP_EACH (const sp_station, station, line) {
        if (station->point.y != line->items[0].point.y) {
            return false;
        }
    }
    return true;
}

static void add_levelled(sp_line *levelled, const sp_line *line, double along, const double level[2],
                         const double easing[2])
{
    double length = sp_line_length(line);
    double first_half = climbing_distance(length / 2, level[0], easing[0]);
    double whole = first_half + climbing_distance(length / 2, level[1], easing[1]);
    double climbed = along < length / 2 ? climbing_distance(along, level[0], easing[0])
                                        : whole - climbing_distance(length - along, level[1], easing[1]);
    sp_vec3 point = sp_line_point(line, along);
    point.y = sp_line_point(line, length * climbed / whole).y;
    sp_line_add(levelled, point);
}

static void level_ends(const sp_road_graph *graph, sp_road_edge *edge)
{
    double length = sp_line_length(&edge->line);
    double level[2] = {0, 0};
    double easing[2] = {0, 0};
    for (int i = 0; i < 2; i++) {
        if (graph->nodes.items[edge->ends[i].node].arms.count >= 3) {
            level[i] = fmin(edge->ends[i].setback * 0.7, length / 8);
            easing[i] = fmin(LEVELLING_DISTANCE, length / 4);
        }
    }
    sp_line levelled = {0};
    for (const sp_station *a = edge->line.items; a + 1 < edge->line.items + edge->line.count; a++) {
        int steps = (int)ceil((a[1].along - a[0].along) / SLOPE_STEP);
        for (int i = 0; i < steps; i++) {
            add_levelled(&levelled, &edge->line, sp_lerp(a[0].along, a[1].along, (double)i / steps), level, easing);
        }
    }
    add_levelled(&levelled, &edge->line, length, level, easing);
    sp_array_deinit(&edge->line);
    edge->line = levelled;
}

/// The middle of the sidewalk on one side of an arm, at its setback.
static sp_vec3 sidewalk_start(const sp_road_graph *graph, const sp_road_arm *arm, int hand)
{
    const sp_road_edge *edge = sp_arm_edge(graph, arm);
    double offset = sp_road_half_width(&edge->profile) + edge->profile.sidewalk_width / 2;
    double along = sp_edge_along(edge, arm->end, end_of(graph, arm)->setback);
    return sp_line_beside(&edge->line, along, hand * sp_arm_right(arm) * offset);
}

static sp_vec3 corner_after(const sp_road_graph *graph, const sp_road_node *node, const sp_road_arm *arm)
{
    const sp_road_arm *next = next_arm(node, arm);
    double gap = sp_arm_gap(arm, next);
    double own = half_width_of(graph, arm);
    double other = half_width_of(graph, next);
    double inset =
        fmin(sp_arm_edge(graph, arm)->profile.sidewalk_width, sp_arm_edge(graph, next)->profile.sidewalk_width) / 2;
    sp_vec2 right = sp_vec2_right(arm->direction);
    sp_vec2 middle = sp_vec2_add_scaled(sp_vec2_scale(arm->direction, cos(gap / 2)), right, sin(gap / 2));
    sp_vec2 offset = sp_vec2_scale(middle, (own + other) / 2 + inset);
    if (gap <= WIDEST_CORNER) {
        double tangent = kerb_tangent(own, other, gap);
        if (tangent >= GREATEST_SETBACK || tangent > end_of(graph, arm)->setback + 2) {
            return sp_vec3_lerp(sidewalk_start(graph, arm, 1), sidewalk_start(graph, next, -1), 0.5);
        }
        sp_vec2 centre = sp_vec2_add_scaled(sp_vec2_scale(arm->direction, tangent), right, own + SP_KERB_RADIUS);
        offset = sp_vec2_add_scaled(centre, middle, inset - SP_KERB_RADIUS);
    }
    return sp_vec3_add(node->position, sp_at_height(offset, 0));
}

void sp_junctions_level(sp_road_graph *graph)
{
    SP_EACH (sp_road_edge, edge, &graph->edges) {
        if (!is_level(&edge->line)) {
            level_ends(graph, edge);
        }
    }
    SP_EACH (sp_road_node, node, &graph->nodes) {
        SP_EACH (sp_road_arm, arm, &node->arms) {
            arm->corner = corner_after(graph, node, arm);
        }
    }
}
