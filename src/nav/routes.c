// A* over the corners of the walkways.
#include "nav/joining.h"

#include "core/heap.h"
#include "core/memory.h"

#define NO_CORNER UINT32_MAX

/// It counts only if its `search` is the present one, so nothing is cleared between searches.
typedef struct visit {
    uint32_t search;
    uint32_t previous, meeting; ///< The corner that it was reached from, and which of that one's meetings led here.
    float cost;
} visit;

typedef struct sp_walk_search_state {
    SP_ARRAY(visit) visits;
    sp_heap heap;
    uint32_t search;
} search_state;

void sp_walk_search_deinit(sp_walk_search *search)
{
    if (search->state) {
        sp_array_deinit(&search->state->visits);
        sp_array_deinit(&search->state->heap);
        free(search->state);
        search->state = NULL;
    }
}

static search_state *begin(sp_walk_search *search, size_t corner_count)
{
    if (!search->state) {
        search->state = sp_new(search_state);
    }
    search_state *s = search->state;
    if (++s->search == 0) {
        s->search = 1;
        s->visits.count = 0;
    }
    if (s->visits.count < corner_count) {
        sp_array_resize(&s->visits, corner_count);
    }
    s->heap.count = 0;
    return s;
}

static void reach(const sp_walkways *walkways, search_state *s, sp_vec2 goal, uint32_t corner, visit by)
{
    visit *known = &s->visits.items[corner];
    if (known->search != s->search || by.cost < known->cost) {
        *known = by;
        double left = sp_vec2_distance(sp_on_plan(walkways->corners.items[corner].position), goal);
        sp_heap_push(&s->heap, (sp_candidate){by.cost + (float)left, by.cost, corner});
    }
}

static double along_at(const sp_walkway *way, uint32_t end)
{
    return end == 0 ? 0 : sp_line_length(&way->line);
}

static void add_leg(sp_walk_route *route, uint32_t way, double from, double to)
{
    if (from != to) {
        sp_array_push(route, (sp_walk_leg){way, from, to});
    }
}

/// Follows the visits back from the end of the goal's way at which the route enters it.
static void trace(const sp_walkways *walkways, const search_state *s, sp_walk_spot from, sp_walk_spot to,
                  uint32_t entry, sp_walk_route *route)
{
    const sp_walkway *last = &walkways->ways.items[to.way];
    add_leg(route, to.way, along_at(last, entry), to.along);
    const visit *v = &s->visits.items[last->ends[entry]];
    for (; v->previous != NO_CORNER; v = &s->visits.items[v->previous]) {
        uint32_t number = walkways->meetings.items[v->meeting];
        const sp_walkway *way = &walkways->ways.items[number];
        uint32_t start = way->ends[0] == v->previous ? 0 : 1;
        add_leg(route, number, along_at(way, start), along_at(way, 1 - start));
    }
    add_leg(route, from.way, from.along, along_at(&walkways->ways.items[from.way], v->meeting));
    for (size_t i = 0; i < route->count / 2; i++) {
        sp_walk_leg leg = route->items[i];
        route->items[i] = route->items[route->count - 1 - i];
        route->items[route->count - 1 - i] = leg;
    }
}

/// Returns the end by which the goal's way is best entered, or -1 if nothing costs less than `least`.
static int search_for(const sp_walkways *walkways, search_state *s, sp_walk_spot from, sp_walk_spot to, double least)
{
    const sp_walkway *first = &walkways->ways.items[from.way];
    const sp_walkway *last = &walkways->ways.items[to.way];
    sp_vec2 goal = sp_on_plan(sp_line_point(&last->line, to.along));
    for (uint32_t end = 0; end < 2; end++) {
        float cost = (float)fabs(along_at(first, end) - from.along);
        reach(walkways, s, goal, first->ends[end], (visit){s->search, NO_CORNER, end, cost});
    }
    int entry = -1;
    while (s->heap.count > 0 && s->heap.items[0].estimate < least) {
        sp_candidate c = sp_heap_pop(&s->heap);
        if (c.cost > s->visits.items[c.number].cost) {
            continue;
        }
        for (uint32_t end = 0; end < 2; end++) {
            if (last->ends[end] == c.number && c.cost + fabs(along_at(last, end) - to.along) < least) {
                least = c.cost + fabs(along_at(last, end) - to.along);
                entry = (int)end;
            }
        }
        const sp_walk_corner *corner = &walkways->corners.items[c.number];
        for (uint32_t i = corner->first; i < corner->first + corner->count; i++) {
            sp_walk_step step = walkways->steps.items[i];
            reach(walkways, s, goal, step.corner, (visit){s->search, c.number, i, c.cost + step.cost});
        }
    }
    return entry;
}

static uint32_t island_of(const sp_walkways *walkways, sp_walk_spot spot)
{
    return walkways->corners.items[walkways->ways.items[spot.way].ends[0]].island;
}

bool sp_walkways_route(const sp_walkways *walkways, sp_walk_search *search, sp_walk_spot from, sp_walk_spot to,
                       sp_walk_route *route)
{
    route->count = 0;
    if (from.way >= walkways->ways.count || to.way >= walkways->ways.count ||
        island_of(walkways, from) != island_of(walkways, to)) {
        return false;
    }
    search_state *s = begin(search, walkways->corners.count);
    int entry = search_for(walkways, s, from, to, from.way == to.way ? fabs(to.along - from.along) : INFINITY);
    if (entry >= 0) {
        trace(walkways, s, from, to, (uint32_t)entry, route);
    }
    if (route->count == 0) { // A route has a leg, even if it goes nowhere.
        sp_array_push(route, (sp_walk_leg){from.way, from.along, entry < 0 ? to.along : from.along});
    }
    return true;
}
