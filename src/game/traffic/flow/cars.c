// The pool of cars, each lane's queue, and moving along the legs.
#include "game/traffic/flow/parts.h"

#include <string.h>

/// A new car has this much road to itself, ahead and behind, in metres.
#define CLEAR_AHEAD 14.0
#define CLEAR_BEHIND 30.0

enum {
    DEEPEST_LOOK = 6, ///< In lanes.
};

void sp_flow_deinit(sp_flow *flow)
{
    SP_EACH (sp_car, car, &flow->cars) {
        sp_car_drop_goal(car);
    }
    sp_network_deinit(&flow->network);
    sp_array_deinit(&flow->cars);
    sp_array_deinit(&flow->spare_cars);
    sp_array_deinit(&flow->obstacles);
    sp_array_deinit(&flow->hazards);
    sp_array_deinit(&flow->swerving);
    sp_array_deinit(&flow->found);
    sp_route_search_destroy(flow->search);
    *flow = (sp_flow){0};
}

sp_gap sp_flow_gap_at(const sp_flow *flow, uint32_t lane, double along)
{
    sp_gap gap = {0};
    for (uint32_t at = sp_flow_lane(flow, lane)->last_car; at != SP_NO_NUMBER && !gap.leader;) {
        sp_car *car = &flow->cars.items[at];
        *(car->along >= along ? &gap.leader : &gap.follower) = car;
        at = car->ahead;
    }
    return gap;
}

void sp_car_join_lane(sp_flow *flow, sp_car *car)
{
    uint32_t number = sp_car_number(flow, car);
    sp_lane *lane = sp_lane_surveyed(&flow->network, car->legs[0]);
    sp_gap gap = sp_flow_gap_at(flow, car->legs[0], car->along);
    car->ahead = gap.leader ? sp_car_number(flow, gap.leader) : SP_NO_NUMBER;
    car->behind = gap.follower ? sp_car_number(flow, gap.follower) : SP_NO_NUMBER;
    *(gap.follower ? &gap.follower->ahead : &lane->last_car) = number;
    if (gap.leader) {
        gap.leader->behind = number;
    }
    flow->network.forks.items[lane->from].leaving++;
}

void sp_car_leave_lane(sp_flow *flow, sp_car *car)
{
    sp_lane *lane = sp_flow_lane(flow, car->legs[0]);
    *(car->behind != SP_NO_NUMBER ? &flow->cars.items[car->behind].ahead : &lane->last_car) = car->ahead;
    if (car->ahead != SP_NO_NUMBER) {
        flow->cars.items[car->ahead].behind = car->behind;
    }
    flow->network.forks.items[lane->from].leaving--;
}

sp_car *sp_flow_add_car(sp_flow *flow, uint32_t lane, double along, double speed, uint64_t seed)
{
    if (flow->spare_cars.count == 0) {
        if (flow->cars.count == flow->cars.capacity) {
            flow->cars.capacity = sp_hot_capacity_after(flow->cars.capacity);
            flow->cars.items =
                sp_grow_hot(flow->cars.items, flow->cars.count * sizeof(sp_car), flow->cars.capacity * sizeof(sp_car));
        }
        sp_array_push(&flow->spare_cars, (uint32_t)flow->cars.count);
        sp_array_push(&flow->cars, (sp_car){0});
    }
    sp_car *car = &flow->cars.items[flow->spare_cars.items[--flow->spare_cars.count]];
    *car = (sp_car){
        .along = along,
        .speed = speed,
        .pass_from = -INFINITY,
        .pass_until = -INFINITY,
        .half_length = 2.2F,
        .half_width = 0.9F,
        .haste = 1,
        .leg_count = 1,
        .is_in_use = true,
        .is_listed_as_swerving = car->is_listed_as_swerving,
        .legs = {lane},
        .last_lane = SP_NO_NUMBER,
        .random = {seed},
    };
    car->musing_seconds = (float)sp_random_unit(&car->random);
    sp_car_join_lane(flow, car);
    return car;
}

void sp_flow_remove_car(sp_flow *flow, sp_car *car)
{
    sp_car_drop_claims(flow, car, 0);
    sp_car_drop_goal(car);
    sp_car_leave_lane(flow, car);
    car->is_in_use = false;
    car->manoeuvre = SP_KEEPING_LANE;
    sp_array_push(&flow->spare_cars, sp_car_number(flow, car));
}

/// To the nearest car from a place, onwards by any lane; no more than `reach`.
static double distance_ahead(const sp_flow *flow, uint32_t number, double along, double reach, int depth)
{
    const sp_lane *lane = sp_flow_lane(flow, number);
    const sp_car *leader = sp_flow_gap_at(flow, number, along).leader;
    double rest = lane->length - along;
    double least = leader ? sp_lesser(leader->along - along, reach) : reach;
    const sp_fork *fork = &flow->network.forks.items[lane->to];
    for (uint32_t i = 0; i < fork->exit_count && rest < least && depth < DEEPEST_LOOK; i++) {
        least = rest + distance_ahead(flow, fork->first_exit + i, 0, least - rest, depth + 1);
    }
    return least;
}

/// Whether a car that is `past` short of a place, or further back within CLEAR_BEHIND, is too near it.
/// With `by_speed`, only one that could not stop in comfort is.
static bool is_followed(const sp_flow *flow, uint32_t number, double along, double past, bool by_speed, int depth)
{
    const sp_car *follower = sp_flow_gap_at(flow, number, along).follower;
    if (follower) {
        double needed = SP_QUEUE_SPACE - 1 + follower->speed * follower->speed / 6;
        return past + along - follower->along < (by_speed ? needed : sp_greater(needed, CLEAR_AHEAD));
    }
    const sp_fork *fork = &flow->network.forks.items[sp_flow_lane(flow, number)->from];
    for (uint32_t i = 0; i < fork->entry_count && past + along < CLEAR_BEHIND && depth < DEEPEST_LOOK; i++) {
        uint32_t entry = flow->network.entries.items[fork->first_entry + i];
        if (is_followed(flow, entry, sp_flow_lane(flow, entry)->length, past + along, by_speed, depth + 1)) {
            return true;
        }
    }
    return false;
}

bool sp_flow_is_busy_at(sp_flow *flow, uint32_t number, double along, double speed)
{
    const double least = SP_QUEUE_SPACE - 2;
    const sp_lane *lane = sp_lane_surveyed(&flow->network, number);
    if (speed > 2) {
        return false;
    }
    return distance_ahead(flow, number, along, least + 1, 0) < least || is_followed(flow, number, along, 0, true, 0) ||
           (!sp_lane_is_open(lane, along, 0) && sp_lane_is_crossed(flow, lane, along));
}

static bool is_promised(const sp_flow *flow, const sp_lane *lane)
{
    SP_EACH (const sp_claim, claim, &lane->claims) {
        if (sp_car_mileage(&flow->cars.items[claim->car]) < claim->start) {
            return true;
        }
    }
    return false;
}

bool sp_flow_has_room(sp_flow *flow, uint32_t number, double along, double *speed)
{
    const sp_lane *lane = sp_lane_surveyed(&flow->network, number);
    const sp_fork *end = &flow->network.forks.items[lane->to];
    double to_halt = lane->length - along;
    bool halts = lane->light_cycle > 0 || end->exit_count == 0;
    for (uint32_t i = 0; i < end->exit_count; i++) {
        halts |= sp_lane_surveyed(&flow->network, end->first_exit + i)->contested.count > 0;
    }
    to_halt -= halts ? SP_SETBACK + 1 : 0;
    SP_EACH (const sp_stretch, stretch, &lane->contested) {
        to_halt = stretch->to > along ? sp_lesser(to_halt, stretch->from - 1 - along) : to_halt;
    }
    if (lane->is_turn || to_halt < 0 || along < lane->shared_until || lane->first_hazard != SP_NO_NUMBER ||
        is_promised(flow, lane) || !sp_lane_is_open(lane, along, 1) || is_followed(flow, number, along, 0, false, 0)) {
        return false;
    }
    double free = distance_ahead(flow, number, along, 4 * CLEAR_AHEAD, 0) - CLEAR_AHEAD;
    double braking_room = sp_greater(sp_lesser(free + SP_QUEUE_SPACE, to_halt), 0);
    *speed = sp_lesser(sp_lane_pace(lane, along), sqrt(2 * SP_GENTLE_BRAKING * braking_room));
    return free >= 0;
}

void sp_car_advance(sp_flow *flow, sp_car *car, double distance)
{
    car->along = sp_greater(car->along + distance, 0);
    for (int crossed = 0; car->along > sp_flow_lane(flow, car->legs[0])->length; crossed++) {
        double length = sp_flow_lane(flow, car->legs[0])->length;
        if (crossed == SP_MAX_LEGS || (car->leg_count == 1 && !sp_car_plan_further(flow, car))) {
            car->along = length;
            return;
        }
        sp_car_drop_first_claim(flow, car);
        sp_car_leave_lane(flow, car);
        car->last_lane = car->legs[0];
        car->leg_count--;
        memmove(car->legs, car->legs + 1, car->leg_count * sizeof *car->legs);
        car->odometer += length;
        car->along -= length;
        sp_car_join_lane(flow, car);
    }
}

void sp_car_coast(sp_flow *flow, sp_car *car, double dt)
{
    if (car->manoeuvre == SP_BACKING) {
        car->speed = sp_lesser(car->speed + car->acceleration * dt, 0);
        sp_car_advance(flow, car, car->speed * dt);
        return;
    }
    double speed = sp_greater(car->speed + car->acceleration * dt, 0);
    double distance = sp_greater(speed + car->speed, 0) / 2 * dt;
    if (distance > car->room) {
        distance = sp_greater(car->room, 0);
        speed = distance / dt;
    }
    car->speed = speed;
    sp_car_advance(flow, car, distance);
}

static sp_vec3 point_on_legs(const sp_flow *flow, const sp_car *car, double ahead)
{
    double along = car->along + ahead;
    if (along < 0 && car->last_lane != SP_NO_NUMBER) {
        const sp_lane *last = sp_flow_lane(flow, car->last_lane);
        return sp_lane_point(last, last->length + along);
    }
    int leg = 0;
    while (leg + 1 < car->leg_count && along > sp_flow_lane(flow, car->legs[leg])->length) {
        along -= sp_flow_lane(flow, car->legs[leg++])->length;
    }
    return sp_lane_point(sp_flow_lane(flow, car->legs[leg]), along);
}

sp_vec3 sp_car_point(const sp_flow *flow, const sp_car *car, double ahead)
{
    sp_vec3 point = point_on_legs(flow, car, ahead);
    double offset = car->swerve.to > 0 ? sp_swerve_offset(&car->swerve, sp_car_mileage(car) + ahead) : 0;
    if (offset == 0) {
        return point;
    }
    sp_vec2 direction = sp_vec2_towards(sp_on_plan(point_on_legs(flow, car, ahead - 2)),
                                        sp_on_plan(point_on_legs(flow, car, ahead + 2)));
    return sp_vec3_add_scaled(point, sp_at_height(sp_vec2_right(direction), 0), offset);
}

sp_oblong sp_car_oblong(const sp_flow *flow, const sp_car *car, double ahead)
{
    sp_vec3 centre = sp_car_point(flow, car, ahead);
    sp_vec2 forward = sp_vec2_towards(sp_on_plan(sp_car_point(flow, car, ahead - SP_TRAIL)), sp_on_plan(centre));
    return (sp_oblong){centre, forward, car->half_length, car->half_width};
}
