// Which way a car goes: by its route if it has a goal, and otherwise by weighted chance.
#include "game/traffic/flow/parts.h"

#include "core/memory.h"

#define FURTHEST_KERB 200.0 // m, from a goal.
#define UNWANTED 1e-4
#define HOMING 1.4

/// What lies on the first lane after a turn counts for the turn.
static double weight_of(const sp_flow *flow, const sp_lane *lane)
{
    static const double by_prospect[] = {1, UNWANTED * 10, UNWANTED * UNWANTED};
    const sp_fork *end = &flow->network.forks.items[lane->to];
    const sp_lane *next = end->exit_count == 1 ? sp_flow_lane(flow, end->first_exit) : lane;
    double weight = by_prospect[lane->prospect] * (fabsf(lane->turn) < SP_LEAST_TURN ? 2.5 : 1);
    weight *= sp_greater(sp_lesser(lane->appeal, next->appeal), UNWANTED * UNWANTED);
    weight *= lane->is_blocked ? UNWANTED : next->is_blocked ? 10 * UNWANTED : 1;
    return weight * next->speed_limit * (lane->speed_limit > 0);
}

/// Cars tend towards the focus, so that few are needed to keep the streets round it busy.
static double homing_of(const sp_flow *flow, const sp_lane *lane)
{
    const sp_station *end = &lane->line.items[lane->line.count - 1];
    sp_vec2 home = sp_on_plan(sp_vec3_sub(flow->focus, end->point));
    double distance = sp_vec2_length(home);
    double alignment = sp_vec2_dot(home, sp_vec2_towards(sp_on_plan(end[-1].point), sp_on_plan(end->point)));
    return distance > flow->leash ? exp(HOMING * alignment / distance) : 1;
}

static uint32_t choose_exit(const sp_flow *flow, sp_car *car, const sp_fork *fork, uint32_t shunned)
{
    if (fork->exit_count == 1) {
        return fork->first_exit;
    }
    uint32_t chosen = fork->first_exit;
    double total = 0;
    for (uint32_t number = fork->first_exit; number < fork->first_exit + fork->exit_count; number++) {
        const sp_lane *lane = sp_flow_lane(flow, number);
        double weight = weight_of(flow, lane) * homing_of(flow, lane) * (number == shunned ? UNWANTED : 1);
        // Round and round a small loop it would find no place to wait, and its pass would end in others' way.
        weight *= sp_car_will_take(car, number) ? UNWANTED / 100 : 1;
        total += weight;
        chosen = sp_random_unit(&car->random) * total < weight ? number : chosen;
    }
    return chosen;
}

static bool plan_leg(sp_flow *flow, sp_car *car, uint32_t shunned)
{
    const sp_fork *fork = &flow->network.forks.items[sp_flow_lane(flow, car->legs[car->leg_count - 1])->to];
    if (fork->exit_count == 0 || car->leg_count == SP_MAX_LEGS) {
        return false;
    }
    sp_goal *goal = car->goal;
    if (goal && goal->route.count == 0) {
        sp_car_find_route(flow, car, shunned);
    }
    bool has_route = goal && goal->route.count > 0;
    uint32_t next = has_route ? goal->route.items[--goal->route.count] : choose_exit(flow, car, fork, shunned);
    sp_lane_surveyed(&flow->network, next);
    car->legs[car->leg_count++] = next;
    return true;
}

bool sp_car_plan_further(sp_flow *flow, sp_car *car)
{
    return plan_leg(flow, car, SP_NO_NUMBER);
}

void sp_car_plan_for(sp_flow *flow, sp_car *car, double distance)
{
    double end = -car->along;
    for (int leg = 0; end < distance && (leg < car->leg_count || sp_car_plan_further(flow, car)); leg++) {
        end += sp_flow_lane(flow, car->legs[leg])->length;
    }
}

bool sp_car_will_take(const sp_car *car, uint32_t lane)
{
    for (int leg = 0; leg < car->leg_count; leg++) {
        if (car->legs[leg] == lane) {
            return true;
        }
    }
    return false;
}

static void forget_plans(sp_car *car)
{
    car->leg_count = car->claimed_legs > 0 ? car->claimed_legs : 1;
    if (car->goal) {
        car->goal->route.count = 0;
    }
}

void sp_car_think_again(sp_flow *flow, sp_car *car, uint32_t shunned)
{
    int planned = car->leg_count;
    forget_plans(car);
    while (car->leg_count < planned && plan_leg(flow, car, shunned)) {
    }
}

void sp_car_drop_goal(sp_car *car)
{
    if (car->goal) {
        sp_array_deinit(&car->goal->route);
        free(car->goal);
        car->goal = NULL;
    }
}

/// The nearest place to a point at which a car can stand, clear of junctions.
static bool find_kerb(sp_flow *flow, sp_vec3 point, double reach, sp_goal *goal)
{
    double least = reach;
    sp_network_find(&flow->network, point, reach, &flow->found);
    SP_EACH (const uint32_t, number, &flow->found) {
        const sp_lane *lane = sp_flow_lane(flow, *number);
        if (lane->is_turn || lane->speed_limit <= 0) {
            continue;
        }
        double margin = sp_lesser(2 * SP_QUEUE_SPACE, lane->length / 2);
        double along = sp_clamp(sp_line_nearest(&lane->line, sp_on_plan(point)).along, margin, lane->length - margin);
        double distance = sp_vec3_distance(sp_line_point(&lane->line, along), point);
        if (distance < least && sp_lane_is_open(sp_lane_surveyed(&flow->network, *number), along, 1)) {
            least = distance;
            *goal = (sp_goal){*number, along};
        }
    }
    return least < reach;
}

bool sp_car_head_for(sp_flow *flow, sp_car *car, sp_vec3 point)
{
    sp_goal goal;
    sp_car_drop_goal(car);
    if (!find_kerb(flow, point, FURTHEST_KERB / 5, &goal) && !find_kerb(flow, point, FURTHEST_KERB, &goal)) {
        return false;
    }
    car->goal = sp_new(sp_goal);
    *car->goal = goal;
    if (car->manoeuvre != SP_GOING_ROUND) {
        forget_plans(car);
    }
    if (!sp_car_find_route(flow, car, SP_NO_NUMBER)) {
        sp_car_drop_goal(car);
    }
    return car->goal != NULL;
}
