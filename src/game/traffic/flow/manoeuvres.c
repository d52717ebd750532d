// When a car leaves the middle of its lane, or thinks of another way.
#include "game/traffic/flow/parts.h"

#define KERBWARDS 0.75       // m; how far a car pulls over.
#define PULLING_DISTANCE 9.0 // m
#define FURTHEST_BACK 5.0    // m

/// How long a driver waits before trying something else, in seconds.
#define WAIT_AT_OBSTACLE 1.5
#define WAIT_AT_FULL_EXIT 6.0
#define WAIT_AT_JUNCTION 25.0

double sp_swerve_offset(const sp_swerve *swerve, double mileage)
{
    if (mileage < swerve->out) {
        return sp_lerp(swerve->start, swerve->offset, sp_ease_between(mileage, swerve->from, swerve->out));
    }
    return mileage < swerve->to ? swerve->offset * (1 - sp_ease_between(mileage, swerve->back, swerve->to)) : 0;
}

void sp_car_begin_manoeuvre(sp_flow *flow, sp_car *car, sp_manoeuvre manoeuvre, sp_swerve swerve)
{
    if (!car->is_listed_as_swerving) {
        sp_array_push(&flow->swerving, sp_car_number(flow, car));
    }
    car->is_listed_as_swerving = true;
    car->manoeuvre = manoeuvre;
    car->swerve = swerve;
    sp_car_post_hazards(flow, car);
}

sp_swerve sp_swerve_back(const sp_car *car, double offset, double distance)
{
    double now = sp_car_mileage(car);
    return (sp_swerve){now - 1, now, now, now + distance, offset, offset};
}

void sp_car_ease_in(sp_flow *flow, sp_car *car, double offset)
{
    double distance = PULLING_DISTANCE + sp_greater(car->speed, 0);
    sp_car_begin_manoeuvre(flow, car, SP_PULLING_OUT, sp_swerve_back(car, offset, distance));
}

/// Only where it can stand clear of any junction.
static void try_pulling_over(sp_flow *flow, sp_car *car, double distance)
{
    const sp_lane *lane = sp_flow_lane(flow, car->legs[0]);
    double now = sp_car_mileage(car);
    sp_gate gate;
    if (lane->is_turn || (now > car->pass_from && now < car->pass_until)) {
        return;
    }
    if (sp_car_find_gate(flow, car, distance + 1, &gate)) {
        distance = sp_greater(gate.distance - 1, 1);
    }
    double offset = flow->network.kerb_side * KERBWARDS * sp_lesser(distance / PULLING_DISTANCE, 1);
    sp_car_begin_manoeuvre(flow, car, SP_PULLING_OVER, (sp_swerve){now, now + distance, 1e300, 1e301, 0, offset});
}

/// To make room to steer round what is just in front.
static void try_backing(sp_flow *flow, sp_car *car)
{
    sp_stretch hazard;
    if (!sp_car_find_hazard(flow, car, SP_HAZARD_STILL, SP_WIDE_BERTH - 1.5, &hazard)) {
        return;
    }
    double room = sp_lesser(FURTHEST_BACK, car->along - (sp_flow_lane(flow, car->legs[0])->is_turn ? 0 : 0.5));
    if (car->behind != SP_NO_NUMBER) {
        const sp_car *follower = &flow->cars.items[car->behind];
        double gap = car->along - follower->along - car->half_length - follower->half_length;
        room = sp_lesser(room, gap - 0.8 - follower->speed * follower->speed / 4);
    }
    if (room > 1 && sp_car_can_back(flow, car, room)) {
        car->backing_to = sp_car_mileage(car) - room;
        car->stood_seconds = 0;
        sp_car_begin_manoeuvre(flow, car, SP_BACKING, car->swerve);
    }
}

static uint32_t lane_at_gate(sp_flow *flow, sp_car *car)
{
    sp_gate gate;
    return sp_car_find_gate(flow, car, SP_QUEUE_SPACE, &gate) ? car->legs[gate.leg] : SP_NO_NUMBER;
}

static void get_past_obstacle(sp_flow *flow, sp_car *car)
{
    sp_stretch hazard;
    if (!sp_car_try_detour(flow, car)) {
        sp_car_think_again(flow, car, lane_at_gate(flow, car));
        if (sp_car_find_hazard(flow, car, SP_HAZARD_STILL, SP_WIDE_BERTH, &hazard)) {
            try_backing(flow, car);
        }
    }
}

/// About once a second.
static void muse(sp_flow *flow, sp_car *car)
{
    car->futile_looks = car->speed > SP_DETOUR_SPEED ? 0 : car->futile_looks;
    bool is_in_lane = car->manoeuvre == SP_KEEPING_LANE;
    bool may_replan = is_in_lane || car->manoeuvre == SP_PULLING_OUT;
    if (may_replan && car->holdup == SP_HELD_BY_OBSTACLE && car->stood_seconds > WAIT_AT_OBSTACLE) {
        get_past_obstacle(flow, car);
    } else if (may_replan && (car->holdup == SP_HELD_BY_CLOSURE ||
                              (car->holdup == SP_HELD_BY_FULL_EXIT && car->refused_seconds > WAIT_AT_FULL_EXIT) ||
                              (car->holdup == SP_HELD_BY_JUNCTION && car->refused_seconds > WAIT_AT_JUNCTION))) {
        sp_car_think_again(flow, car, lane_at_gate(flow, car));
    } else if (is_in_lane) {
        sp_car_try_lane_change(flow, car);
    }
}

static void end_manoeuvre(sp_flow *flow, sp_car *car, bool wants_kerb)
{
    double now = sp_car_mileage(car);
    bool is_blocked_in_turn =
        car->manoeuvre == SP_GOING_ROUND && car->holdup == SP_HELD_BY_PERSON && car->stood_seconds > 8;
    if (car->manoeuvre == SP_BACKING) {
        bool is_done = now < car->backing_to + 0.1 || car->stood_seconds > 2;
        car->manoeuvre = is_done ? SP_PULLING_OUT : SP_BACKING;
    } else if ((car->manoeuvre == SP_PULLING_OVER && !wants_kerb) || is_blocked_in_turn) {
        sp_car_ease_in(flow, car, sp_swerve_offset(&car->swerve, now));
    } else if (now > car->swerve.to + SP_TRAIL) {
        car->manoeuvre = SP_KEEPING_LANE;
        car->swerve = (sp_swerve){0};
    }
}

void sp_car_manoeuvre(sp_flow *flow, sp_car *car, double dt)
{
    car->siren_seconds = (float)sp_greater(car->siren_seconds - dt, 0);
    double to_goal = car->goal ? sp_car_distance_to_goal(flow, car) : INFINITY;
    bool wants_kerb = car->siren_seconds > 0 || to_goal < PULLING_DISTANCE;
    if (car->manoeuvre != SP_KEEPING_LANE) {
        end_manoeuvre(flow, car, wants_kerb);
    } else if (wants_kerb) {
        double braking = sp_greater(car->speed * car->speed / 6, PULLING_DISTANCE);
        try_pulling_over(flow, car, sp_greater(sp_lesser(braking, to_goal), 1));
    }
    car->musing_seconds -= (float)dt;
    if (car->musing_seconds < 0) {
        car->musing_seconds = 1;
        muse(flow, car);
    }
}
