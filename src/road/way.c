// A* over the junctions.
#include "road/way.h"

#include "core/heap.h"
#include "core/memory.h"

#define NEAR_ROAD 40.0
#define FURTHEST_ROAD 500.0
#define TURNING_ROUND 45.0 // m

typedef struct spot {
    const sp_road_edge *edge;
    double along;
} spot;

typedef struct visit {
    bool is_reached;
    float cost;
    const sp_road_arm *arm; ///< By which the junction before was left; NULL at the start.
} visit;

typedef struct search {
    const sp_road_graph *graph;
    const sp_way_request *request;
    spot start, goal;
    visit *visits;
    sp_heap heap;
} search;

static bool find_spot(const sp_road_graph *graph, sp_vec3 point, spot *found)
{
    sp_nearest where = {0};
    found->edge = sp_road_graph_nearest(graph, point, NEAR_ROAD, &where);
    found->edge = found->edge ? found->edge : sp_road_graph_nearest(graph, point, FURTHEST_ROAD, &where);
    found->along = where.along;
    return found->edge != NULL;
}

static double cost_along(const search *s, const sp_road_edge *edge, double from, double to)
{
    return s->request->obeys_one_ways && edge->profile.one_way && to < from ? INFINITY : fabs(to - from);
}

static double cost_from_start(const search *s, double to)
{
    sp_vec2 direction = sp_line_direction(&s->start.edge->line, s->start.along);
    bool turns_round = sp_vec2_dot(direction, s->request->heading) * (to - s->start.along) < 0;
    return cost_along(s, s->start.edge, s->start.along, to) + (turns_round ? TURNING_ROUND : 0);
}

static void reach(search *s, uint32_t node, double cost, const sp_road_arm *arm)
{
    visit *known = &s->visits[node];
    if (isfinite(cost) && (!known->is_reached || (float)cost < known->cost)) {
        *known = (visit){true, (float)cost, arm};
        double left =
            sp_vec3_distance(s->graph->nodes.items[node].position, sp_line_point(&s->goal.edge->line, s->goal.along));
        sp_heap_push(&s->heap, (sp_candidate){(float)(cost + left), (float)cost, node});
    }
}

/// Returns the end by which the goal's road is best entered, or -1 if nothing costs less than `least`.
static int explore(search *s, double least)
{
    for (int end = 0; end < 2; end++) {
        reach(s, s->start.edge->ends[end].node, cost_from_start(s, sp_edge_along(s->start.edge, end, 0)), NULL);
    }
    int entry = -1;
    while (s->heap.count > 0 && s->heap.items[0].estimate < least) {
        sp_candidate best = sp_heap_pop(&s->heap);
        SP_EACH (const sp_road_arm, arm, &s->graph->nodes.items[best.number].arms) {
            const sp_road_edge *edge = sp_arm_edge(s->graph, arm);
            double from = sp_edge_along(edge, arm->end, 0);
            double to_goal = edge == s->goal.edge ? best.cost + cost_along(s, edge, from, s->goal.along) : INFINITY;
            entry = to_goal < least ? arm->end : entry;
            least = fmin(least, to_goal);
            double across = cost_along(s, edge, from, sp_edge_along(edge, 1 - arm->end, 0));
            reach(s, edge->ends[1 - arm->end].node, best.cost + across, arm);
        }
    }
    return entry;
}

/// From the goal back to the start.
static void trace(const search *s, int entry, sp_line *backwards)
{
    sp_line_copy(&s->goal.edge->line, s->goal.along, sp_edge_along(s->goal.edge, entry, 0), 0, backwards);
    uint32_t node = s->goal.edge->ends[entry].node;
    for (const sp_road_arm *arm = s->visits[node].arm; arm; arm = s->visits[node].arm) {
        const sp_road_edge *edge = sp_arm_edge(s->graph, arm);
        sp_line_copy(&edge->line, sp_edge_along(edge, 1 - arm->end, 0), sp_edge_along(edge, arm->end, 0), 0, backwards);
        node = edge->ends[arm->end].node;
    }
    const sp_road_edge *first = s->start.edge;
    bool is_loop = first->ends[0].node == first->ends[1].node;
    int end =
        is_loop ? cost_from_start(s, sp_edge_along(first, 1, 0)) < cost_from_start(s, 0) : first->ends[1].node == node;
    sp_line_copy(&first->line, sp_edge_along(first, end, 0), s->start.along, 0, backwards);
}

bool sp_road_find_way(const sp_road_graph *graph, const sp_way_request *request, sp_line *way)
{
    search s = {graph, request};
    way->count = 0;
    if (!graph || !find_spot(graph, request->from, &s.start) || !find_spot(graph, request->to, &s.goal)) {
        return false;
    }
    s.visits = sp_alloc(graph->nodes.count, sizeof *s.visits);
    double direct = s.start.edge == s.goal.edge ? cost_from_start(&s, s.goal.along) : INFINITY;
    int entry = explore(&s, direct);
    sp_line backwards = {0};
    if (entry >= 0) {
        trace(&s, entry, &backwards);
    } else if (isfinite(direct)) {
        sp_line_copy(&s.start.edge->line, s.goal.along, s.start.along, 0, &backwards);
    }
    for (size_t i = backwards.count; i-- > 0;) {
        sp_line_add(way, backwards.items[i].point);
    }
    if (way->count == 1) {
        sp_line_add(way, sp_vec3_add(way->items[0].point, (sp_vec3){0, 0, 0.02}));
    }
    sp_array_deinit(&backwards);
    sp_array_deinit(&s.heap);
    free(s.visits);
    return way->count > 0;
}
