// The quickest way to a goal: A* over lanes, in seconds.
#include "game/traffic/flow/parts.h"

#include "core/heap.h"
#include "core/memory.h"

#define FASTEST 30.0 // m/s; what the estimate assumes.
#define TURN_SECONDS 4.0
#define LIGHT_SECONDS 8.0
#define TURNING_BACK_SECONDS 120.0
#define BLOCKED_SECONDS 200.0
#define CLOSED_SECONDS 5000.0

/// A car that is this little past its goal has reached it, in metres.
#define OVERSHOOT 5.0

/// It counts only if its `search` is the present one, so nothing is cleared between searches.
typedef struct visit {
    uint32_t search, previous;
    float seconds;
} visit;

typedef struct sp_route_search {
    SP_ARRAY(visit) visits;
    sp_heap heap;
    uint32_t number;
    sp_vec3 target;
    uint32_t shunned;
    double shunned_seconds;
} search;

void sp_route_search_destroy(search *s)
{
    if (s) {
        sp_array_deinit(&s->visits);
        sp_array_deinit(&s->heap);
        free(s);
    }
}

static double seconds_on(const sp_lane *lane)
{
    double seconds = lane->length / lane->speed_limit;
    seconds += lane->is_turn && fabsf(lane->turn) > SP_LEAST_TURN ? TURN_SECONDS : 0;
    seconds += lane->light_cycle > 0 ? LIGHT_SECONDS : 0;
    seconds += lane->prospect == SP_LEADS_BACK ? TURNING_BACK_SECONDS : 0;
    return seconds + (lane->is_blocked ? BLOCKED_SECONDS : 0) + (lane->appeal == 0 ? CLOSED_SECONDS : 0);
}

static void visit_exits(const sp_flow *flow, search *s, uint32_t from, uint32_t previous, double seconds)
{
    const sp_fork *fork = &flow->network.forks.items[sp_flow_lane(flow, from)->to];
    for (uint32_t number = fork->first_exit; number < fork->first_exit + fork->exit_count; number++) {
        const sp_lane *lane = sp_flow_lane(flow, number);
        if (lane->speed_limit <= 0) {
            continue;
        }
        float total = (float)(seconds + seconds_on(lane) + (number == s->shunned ? s->shunned_seconds : 0));
        visit *known = &s->visits.items[number];
        if (known->search != s->number || total < known->seconds) {
            *known = (visit){s->number, previous, total};
            double left = sp_vec3_distance(lane->line.items[lane->line.count - 1].point, s->target) / FASTEST;
            sp_heap_push(&s->heap, (sp_candidate){total + (float)left, total, number});
        }
    }
}

double sp_car_distance_to_goal(const sp_flow *flow, const sp_car *car)
{
    double start = -car->along;
    for (int leg = 0; leg < car->leg_count; leg++) {
        if (car->legs[leg] == car->goal->lane && start + car->goal->along > -OVERSHOOT) {
            return start + car->goal->along;
        }
        start += sp_flow_lane(flow, car->legs[leg])->length;
    }
    return INFINITY;
}

bool sp_car_find_route(sp_flow *flow, const sp_car *car, uint32_t shunned)
{
    sp_goal *goal = car->goal;
    goal->route.count = 0;
    if (isfinite(sp_car_distance_to_goal(flow, car))) {
        return true;
    }
    search *s = flow->search = flow->search ? flow->search : sp_new(search);
    sp_array_resize(&s->visits, flow->network.lanes.count);
    s->number++;
    s->heap.count = 0;
    s->shunned = shunned;
    // Other ways may be blocked too, and far longer, but there may be a way round what stands in those.
    s->shunned_seconds = car->futile_looks >= SP_LOOKS_BEFORE_GIVING_UP ? CLOSED_SECONDS : BLOCKED_SECONDS;
    s->target = sp_lane_point(sp_flow_lane(flow, goal->lane), sp_flow_lane(flow, goal->lane)->length);
    visit_exits(flow, s, car->legs[car->leg_count - 1], SP_NO_NUMBER, 0);
    while (s->heap.count > 0 && s->heap.items[0].number != goal->lane) {
        sp_candidate best = sp_heap_pop(&s->heap);
        if (best.cost == s->visits.items[best.number].seconds) {
            visit_exits(flow, s, best.number, best.number, best.cost);
        }
    }
    for (uint32_t at = goal->lane; s->heap.count > 0 && at != SP_NO_NUMBER; at = s->visits.items[at].previous) {
        sp_array_push(&goal->route, at);
    }
    return goal->route.count > 0;
}
