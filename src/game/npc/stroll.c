// Paths along sidewalks. They are kept as points in the world, so they outlast any change to the graph.
#include "game/npc/crowd.h"

#include "core/hash.h"
#include "scene/node.h"

#define EDGE_MARGIN 0.45  // m between its middle and the sidewalk's edge.
#define CORNER_CUT 1.0    // m; it leaves a way this far before the corner.
#define STRETCH 30.0      // m planned at a time.
#define SHORTEST_REST 4.0 // m; a plan ends only on a way this long, where it is plain which one it is on.
#define ERRAND_REACH 80.0 // m from a sidewalk.
#define BESIDE 1.0        // m beyond a sidewalk's edge.
#define CROSSING_ODDS 0.5 // Of taking a crossing, against 1 for a sidewalk.

enum {
    MOST_TURNINGS = 12,
};

typedef struct planner {
    sp_person *person;
    const sp_walkways *graph;
    double habit; ///< 0..1: how far to the right this person keeps.
} planner;

static planner begin_plan(sp_crowd *crowd, sp_person *p)
{
    sp_random habits = {sp_hash_combine(SP_HASH_START, sp_node_id(crowd->world, p->entity))};
    sp_path_clear(crowd, p);
    return (planner){p, sp_walkways_of(crowd->world), sp_random_unit(&habits)};
}

static double room_on(const sp_walkway *way)
{
    return fmax(way->width / 2 - EDGE_MARGIN, 0.05);
}

/// `offset` is to the walker's right.
static sp_step step_at(const sp_walkway *way, const sp_walk_leg *leg, double along, double offset, sp_step_kind kind)
{
    sp_vec3 point = sp_line_beside(&way->line, along, leg->to < leg->from ? -offset : offset);
    return (sp_step){point, kind, room_on(way) + offset, room_on(way) - offset};
}

static void add_bends(const planner *plan, const sp_walk_leg *leg, double offset, sp_step_kind kind)
{
    const sp_walkway *way = &plan->graph->ways.items[leg->way];
    double low = fmin(leg->from, leg->to) + 0.5;
    double high = fmax(leg->from, leg->to) - 0.5;
    for (size_t i = 0; i < way->line.count; i++) {
        double along = way->line.items[leg->to < leg->from ? way->line.count - 1 - i : i].along;
        if (along > low && along < high) {
            sp_path_add(plan->person, step_at(way, leg, along, offset, kind));
        }
    }
    sp_path_add(plan->person, step_at(way, leg, leg->to, offset, kind));
}

/// Each waits on a spot of its own, no nearer to the road than the crossing's end.
static void add_crossing(const planner *plan, const sp_walk_leg *leg)
{
    const sp_walkway *way = &plan->graph->ways.items[leg->way];
    sp_random *chance = &plan->person->mind->chance;
    double offset = room_on(way) * sp_random_range(chance, -0.5, 1);
    sp_step kerb = step_at(way, leg, leg->from, offset, SP_STEP_KERB);
    sp_vec2 across = sp_vec2_scale(sp_line_direction(&way->line, leg->from), leg->to < leg->from ? -1 : 1);
    kerb.point = sp_vec3_add_scaled(kerb.point, sp_at_height(across, 0), -sp_random_range(chance, 0, 0.6));
    kerb.left = kerb.right = 0.4;
    sp_path_add(plan->person, kerb);
    add_bends(plan, leg, offset, SP_STEP_CROSSING);
}

static void add_leg(const planner *plan, sp_walk_leg leg, bool is_last)
{
    const sp_walkway *way = &plan->graph->ways.items[leg.way];
    if (way->is_crossing) {
        add_crossing(plan, &leg);
        return;
    }
    // Lanes do not meet at a corner, so it is cut rather than overshot.
    double sign = leg.to < leg.from ? -1 : 1;
    double cut = fmin(CORNER_CUT + room_on(way) / 2, fabs(leg.to - leg.from) / 2);
    double offset = room_on(way) * sp_lerp(0.1, 0.85, plan->habit);
    sp_walk_leg inner = {leg.way, leg.from + sign * cut, leg.to - (is_last ? 0 : sign * cut)};
    if (fabs(inner.to - inner.from) > 0.5) {
        sp_path_add(plan->person, step_at(way, &leg, inner.from, offset, SP_STEP_SIDEWALK));
        add_bends(plan, &inner, offset, SP_STEP_SIDEWALK);
    } else if (is_last) {
        sp_path_add(plan->person, step_at(way, &leg, leg.to, offset, SP_STEP_SIDEWALK));
    } else if (fabs(leg.to - leg.from) > CORNER_CUT) { // Left out, it would cut through the corner house.
        sp_path_add(plan->person, step_at(way, &leg, (leg.from + leg.to) / 2, offset / 2, SP_STEP_SIDEWALK));
    }
}

/// If it is not on the sidewalk yet, the path leads only there.
static bool must_join(sp_crowd *crowd, sp_person *p, const sp_walkways *graph, sp_walk_spot spot)
{
    const sp_walkway *way = &graph->ways.items[spot.way];
    sp_vec3 point = sp_line_point(&way->line, spot.along);
    if (sp_level_distance(point, p->position) < way->width / 2 + BESIDE) {
        return false;
    }
    sp_path_plan(crowd, p, point);
    return true;
}

static sp_walk_leg whole_way(const sp_walkways *graph, uint32_t which, uint32_t from_corner)
{
    const sp_walkway *way = &graph->ways.items[which];
    double length = sp_line_length(&way->line);
    return way->ends[0] == from_corner ? (sp_walk_leg){which, 0, length} : (sp_walk_leg){which, length, 0};
}

/// Any way on from the end of a leg, and back only at a dead end.
static sp_walk_leg choose_turning(const planner *plan, const sp_walk_leg *leg, bool is_forward, bool may_cross)
{
    const sp_walkways *graph = plan->graph;
    uint32_t junction = graph->ways.items[leg->way].ends[is_forward];
    const sp_walk_corner *corner = &graph->corners.items[junction];
    uint32_t chosen = leg->way;
    double total = 0;
    for (uint32_t i = 0; i < corner->count; i++) {
        uint32_t number = graph->meetings.items[corner->first + i];
        double odds = graph->ways.items[number].is_crossing ? CROSSING_ODDS * may_cross : 1;
        if (number != leg->way && odds > 0) {
            total += odds;
            chosen = sp_random_unit(&plan->person->mind->chance) * total < odds ? number : chosen;
        }
    }
    const sp_walkway *own = &graph->ways.items[leg->way];
    if (chosen == leg->way && own->ends[0] == own->ends[1] && !is_forward) { // Round the loop once more.
        return (sp_walk_leg){chosen, sp_line_length(&own->line), 0};
    }
    return whole_way(graph, chosen, junction);
}

static void add_stroll(const planner *plan, sp_walk_leg leg, bool is_forward, bool may_cross)
{
    for (int turnings = 0; turnings < MOST_TURNINGS; turnings++) {
        double length = fabs(leg.to - leg.from);
        bool is_crossing = plan->graph->ways.items[leg.way].is_crossing;
        if (!is_crossing && length >= (turnings == 0 ? STRETCH + SHORTEST_REST : SHORTEST_REST)) {
            leg.to = leg.from + (is_forward ? 1 : -1) * (turnings == 0 ? STRETCH : fmin(length / 2, STRETCH));
            add_leg(plan, leg, true);
            return;
        }
        add_leg(plan, leg, false);
        leg = choose_turning(plan, &leg, is_forward, may_cross);
        is_forward = leg.to > leg.from;
    }
}

bool sp_stroll_plan(sp_crowd *crowd, sp_person *p, sp_vec2 way, double reach, bool may_cross)
{
    const sp_walkways *graph = sp_walkways_of(crowd->world);
    sp_walk_spot spot;
    if (graph->ways.count == 0 || !sp_walkways_nearest(graph, p->position, reach, &spot)) {
        return false;
    }
    if (must_join(crowd, p, graph, spot)) {
        return true;
    }
    const sp_line *line = &graph->ways.items[spot.way].line;
    double whim = sp_random_range(&p->mind->chance, -0.1, 0.1);
    bool is_forward = sp_vec2_dot(sp_line_direction(line, spot.along), way) > whim;
    planner plan = begin_plan(crowd, p);
    add_stroll(&plan, (sp_walk_leg){spot.way, spot.along, is_forward ? sp_line_length(line) : 0}, is_forward,
               may_cross);
    return p->mind->path.count > 0;
}

/// False if sidewalks are of no use, or of no more.
static bool find_route(sp_crowd *crowd, const sp_person *p, sp_vec3 goal, sp_walk_spot *from)
{
    const sp_walkways *graph = sp_walkways_of(crowd->world);
    sp_walk_spot to;
    if (!sp_walkways_nearest(graph, p->position, ERRAND_REACH, from) ||
        !sp_walkways_nearest(graph, goal, ERRAND_REACH, &to)) {
        return false;
    }
    sp_vec3 joins = sp_line_point(&graph->ways.items[from->way].line, from->along);
    sp_vec3 leaves = sp_line_point(&graph->ways.items[to.way].line, to.along);
    double beeline = sp_vec3_distance(p->position, goal);
    bool is_last_part = sp_vec3_distance(joins, leaves) < 2.5 || beeline < sp_vec3_distance(leaves, goal) ||
                        beeline < sp_vec3_distance(p->position, joins);
    return !is_last_part && sp_walkways_route(graph, &crowd->search, *from, to, &crowd->route) &&
           crowd->route.count > 0;
}

void sp_stroll_plan_errand(sp_crowd *crowd, sp_person *p, sp_vec3 goal)
{
    sp_walk_spot from;
    if (!find_route(crowd, p, goal, &from)) {
        sp_path_plan(crowd, p, goal);
        return;
    }
    if (must_join(crowd, p, sp_walkways_of(crowd->world), from)) {
        return;
    }
    planner plan = begin_plan(crowd, p);
    for (size_t i = 0; i < crowd->route.count; i++) {
        add_leg(&plan, crowd->route.items[i], i + 1 == crowd->route.count);
    }
}
