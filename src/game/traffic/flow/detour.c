// Steering round what stands in the road. A driver tries ever wider swerves, and takes the first that touches nothing
// and that nobody else is about to drive through. If there is none, it looks for a way back.
#include "game/traffic/flow/parts.h"

#define STEP 1.0       // m, between the places that are tried.
#define ELBOW_ROOM 0.3 // m
#define FURTHEST_OBSTACLE 45.0

/// How far a car's side may be from the middle of some lane, in metres. The second is for a driver who has waited
/// long, and takes in the verge.
#define ON_THE_ROAD 2.0
#define ON_THE_VERGE 4.6
#define DESPERATE_SECONDS 20.0

#define WIDEST_TURN 12.0 // m, to the lane that a car turns back into.
#define TURNING_GAP 40.0 // m, to the next car that comes along that.

enum {
    MOST_PLACES = 96,
    WIDEST_TRY = 11, ///< In half metres.
};

typedef struct sweep {
    sp_oblong places[MOST_PLACES];
    int count;
} sweep;

static bool touches_obstacle(const sp_flow *flow, const sp_oblong *place, bool still_only)
{
    SP_EACH (const sp_obstruction, obstacle, &flow->obstacles) {
        if ((!still_only || obstacle->kind == SP_HAZARD_STILL) && sp_oblongs_overlap(place, &obstacle->oblong)) {
            return true;
        }
    }
    return false;
}

double sp_car_room_on_detour(const sp_flow *flow, const sp_car *car)
{
    for (int i = 1; i < 10; i++) {
        sp_oblong place = sp_car_oblong(flow, car, i * STEP);
        if (touches_obstacle(flow, &place, false)) {
            return (i - 1) * STEP;
        }
    }
    return INFINITY;
}

bool sp_car_can_back(const sp_flow *flow, const sp_car *car, double distance)
{
    sp_oblong behind = sp_car_oblong(flow, car, -distance - 0.5);
    SP_EACH (const sp_car, other, &flow->cars) {
        sp_oblong place = other->is_in_use && other != car ? sp_car_oblong(flow, other, 1) : (sp_oblong){{0, INFINITY}};
        if (sp_oblongs_overlap(&behind, &place)) {
            return false;
        }
    }
    return !touches_obstacle(flow, &behind, false);
}

bool sp_flow_is_near_a_lane(sp_flow *flow, sp_vec3 point, double reach)
{
    sp_network_find(&flow->network, point, reach, &flow->found);
    SP_EACH (const uint32_t, number, &flow->found) {
        const sp_line *line = &sp_flow_lane(flow, *number)->line;
        sp_nearest nearest = sp_line_nearest(line, sp_on_plan(point));
        if (nearest.distance < reach && fabs(sp_line_point(line, nearest.along).y - point.y) < SP_HEADROOM) {
            return true;
        }
    }
    return false;
}

/// False if it folds back on the inside of a bend, or touches what it is to avoid.
static bool trace(const sp_flow *flow, const sp_car *trial, sweep *s)
{
    s->count = (int)sp_lesser((trial->swerve.to + SP_TRAIL - sp_car_mileage(trial)) / STEP + 1, MOST_PLACES);
    for (int i = 0; i < s->count; i++) {
        sp_oblong *place = &s->places[i];
        *place = sp_car_oblong(flow, trial, (i + 1) * STEP);
        place->half_width += sp_lesser(0.1 * i, ELBOW_ROOM);
        bool turns_too_hard = i > 0 && sp_vec2_dot(place->forward, place[-1].forward) <
                                           cos(sp_vec3_distance(place->centre, place[-1].centre) / 3.4);
        if (turns_too_hard || touches_obstacle(flow, place, true)) {
            return false;
        }
    }
    return true;
}

static bool is_drivable(sp_flow *flow, const sweep *s, double reach)
{
    for (int i = 0; i < s->count; i += 2) {
        const sp_oblong *place = &s->places[i];
        sp_vec3 right = sp_at_height(sp_vec2_scale(sp_vec2_right(place->forward), place->half_width - ELBOW_ROOM), 0);
        if (!sp_flow_is_near_a_lane(flow, sp_vec3_add(place->centre, right), reach) ||
            !sp_flow_is_near_a_lane(flow, sp_vec3_sub(place->centre, right), reach) ||
            (flow->is_clear && !flow->is_clear(flow->context, place))) {
            return false;
        }
    }
    return true;
}

static bool crosses(const sweep *s, const sp_oblong *oblong)
{
    for (int i = 0; i < s->count; i++) {
        if (sp_oblongs_overlap(&s->places[i], oblong)) {
            return true;
        }
    }
    return false;
}

/// How far a car will go whatever it sees now.
static double commitment_of(const sp_car *car)
{
    double now = sp_car_mileage(car);
    double until = sp_greater(car->pass_until, car->manoeuvre == SP_GOING_ROUND ? car->swerve.to : now);
    return sp_greater(until - now, car->speed > SP_CRAWL ? car->speed * car->speed / 5 + 3 : 0);
}

static bool is_in_anyones_way(const sp_flow *flow, const sp_car *car, const sweep *s)
{
    SP_EACH (const sp_car, other, &flow->cars) {
        if (!other->is_in_use || other == car) {
            continue;
        }
        double reach = commitment_of(other);
        double distance = sp_vec3_distance(sp_car_point(flow, other, 0), s->places[0].centre);
        bool is_following = other->legs[0] == car->legs[0] && other->along < car->along;
        for (int i = 0; !is_following && distance < reach + s->count * STEP + SP_QUEUE_SPACE && i <= reach / 2; i++) {
            sp_oblong place = sp_car_oblong(flow, other, 2 * i);
            if (crosses(s, &place)) {
                return true;
            }
        }
    }
    return false;
}

/// So that a gap comes in the traffic that it has to cross.
static void hold_lanes(sp_flow *flow, const sp_car *car, const sweep *s)
{
    for (int i = 0; i < s->count; i += 3) {
        sp_network_find(&flow->network, s->places[i].centre, SP_QUEUE_SPACE, &flow->found);
        SP_EACH (const uint32_t, number, &flow->found) {
            if (sp_lane_meets(sp_flow_lane(flow, *number), &s->places[i], &(sp_hazard){0})) {
                sp_lane_hold(flow, sp_flow_lane(flow, *number), car->refused_seconds);
            }
        }
    }
}

/// The ramps are as short as a car can steer.
static sp_swerve shape_swerve(const sp_car *car, sp_stretch obstacle, double offset, double linger)
{
    double now = sp_car_mileage(car);
    double start = car->swerve.to > 0 ? sp_swerve_offset(&car->swerve, now) : 0;
    double ramp = 5 * sqrt(fabs(offset - start)) + 0.1;
    double from = now + sp_greater(obstacle.from - ramp - 1, 0);
    double back = sp_greater(now + obstacle.to - 2, from + ramp) + linger;
    return (sp_swerve){from, from + ramp, back, back + 5 * sqrt(fabs(offset)), start, offset};
}

typedef enum verdict {
    IMPOSSIBLE,
    NOT_YET,
    FREE,
} verdict;

static verdict judge(sp_flow *flow, const sp_car *car, sp_swerve swerve, sweep *s)
{
    sp_car trial = *car;
    trial.swerve = swerve;
    if (!trace(flow, &trial, s) ||
        !is_drivable(flow, s, car->stood_seconds > DESPERATE_SECONDS ? ON_THE_VERGE : ON_THE_ROAD)) {
        return IMPOSSIBLE;
    }
    return is_in_anyones_way(flow, car, s) ? NOT_YET : FREE;
}

static bool is_stopped_by_light(const sp_flow *flow, const sp_car *car, double distance)
{
    const sp_lane *lane = sp_flow_lane(flow, car->legs[0]);
    double to_line = lane->length - car->along - car->half_length;
    return to_line < distance && sp_car_must_stop(flow, car, lane, to_line, SP_DETOUR_SPEED);
}

static bool set_off(sp_flow *flow, sp_car *car, sp_swerve swerve)
{
    double distance = swerve.to - sp_car_mileage(car) + 1;
    sp_gate gate;
    if (is_stopped_by_light(flow, car, distance) ||
        (sp_car_find_gate(flow, car, distance, &gate) &&
         sp_car_ask_for_pass(flow, car, gate, SP_ASK_TO_GO_ROUND) != SP_HELD_BY_NOTHING)) {
        return false;
    }
    sp_car_begin_manoeuvre(flow, car, SP_GOING_ROUND, swerve);
    car->refused_seconds = 0;
    flow->detours++;
    return true;
}

/// Tries each side and each length at that distance from the lane. `wanted` keeps the first way that is only busy.
static bool find_swerve(sp_flow *flow, const sp_car *car, sp_stretch obstacle, double width, sp_swerve *swerve,
                        sweep *wanted)
{
    static const double lingerings[] = {0, 3, 6}; // m
    sweep s;
    for (int side = -1; side <= 1; side += 2) {
        for (size_t i = 0; i < SP_COUNT(lingerings); i++) {
            *swerve = shape_swerve(car, obstacle, width * side * flow->network.kerb_side, lingerings[i]);
            verdict found = judge(flow, car, *swerve, &s);
            if (found == FREE) {
                return true;
            }
            if (found == NOT_YET && wanted->count == 0) {
                *wanted = s;
            }
        }
    }
    return false;
}

bool sp_car_try_detour(sp_flow *flow, sp_car *car)
{
    sp_stretch obstacle;
    for (int leg = 0; leg < 3 && car->leg_count < 4; leg++) {
        sp_car_plan_further(flow, car);
    }
    if (!sp_car_find_hazard(flow, car, SP_HAZARD_STILL, 2 * SP_WIDE_BERTH, &obstacle) &&
        !sp_car_find_hazard(flow, car, SP_HAZARD_STILL, FURTHEST_OBSTACLE, &obstacle)) {
        return false;
    }
    sweep wanted = {0};
    for (int half_metres = 1; half_metres <= WIDEST_TRY; half_metres++) {
        sp_swerve swerve;
        if (find_swerve(flow, car, obstacle, 0.5 * half_metres, &swerve, &wanted)) {
            car->futile_looks = 0;
            return set_off(flow, car, swerve);
        }
    }
    car->futile_looks = wanted.count == 0 ? car->futile_looks + 1 : 0;
    car->refused_seconds = fmaxf(car->refused_seconds, car->stood_seconds);
    hold_lanes(flow, car, &wanted);
    return false;
}

/// Whether the lane runs the other way beside the car, with no junction there and nothing in the way.
static bool leads_back(sp_flow *flow, uint32_t number, const sp_oblong *car, sp_vec2 *way)
{
    const sp_lane *lane = sp_lane_surveyed(&flow->network, number);
    sp_nearest nearest = sp_line_nearest(&lane->line, sp_on_plan(car->centre));
    sp_oblong there = sp_lane_oblong(lane, nearest.along, car->half_length, car->half_width);
    sp_oblong between = there;
    between.centre = sp_vec3_lerp(car->centre, there.centre, 0.5);
    *way = there.forward;
    bool is_beside = nearest.distance < WIDEST_TURN && fabs(there.centre.y - car->centre.y) < 0.5 &&
                     sp_vec2_dot(there.forward, car->forward) < -0.9;
    const sp_car *oncoming = sp_flow_gap_at(flow, number, nearest.along).follower;
    bool is_free = !oncoming || nearest.along - oncoming->along > TURNING_GAP;
    return is_beside && is_free && !lane->is_turn && lane->length - nearest.along > SP_QUEUE_SPACE &&
           sp_lane_is_open(lane, nearest.along, SP_SETBACK) && !sp_flow_is_busy_at(flow, number, nearest.along, 0) &&
           !touches_obstacle(flow, &there, false) && (!flow->is_clear || flow->is_clear(flow->context, &between));
}

static bool is_blocked_onwards(const sp_flow *flow, const sp_lane *lane)
{
    const sp_fork *fork = &flow->network.forks.items[lane->to];
    bool is_blocked = true;
    for (uint32_t i = 0; i < fork->exit_count; i++) {
        is_blocked &= sp_flow_lane(flow, fork->first_exit + i)->is_blocked;
    }
    return is_blocked || lane->is_blocked;
}

bool sp_car_finds_way_back(sp_flow *flow, const sp_car *car, sp_vec2 *way)
{
    const sp_lane *own = sp_flow_lane(flow, car->legs[0]);
    bool is_bound_for_here = car->goal && car->goal->lane == car->legs[0];
    if (car->futile_looks < SP_LOOKS_BEFORE_GIVING_UP || car->holdup != SP_HELD_BY_OBSTACLE || car->stood_seconds < 1 ||
        !is_blocked_onwards(flow, own) || own->is_turn || is_bound_for_here) {
        return false;
    }
    sp_oblong place = sp_car_oblong(flow, car, 0);
    sp_network_find(&flow->network, place.centre, WIDEST_TURN, &flow->found);
    SP_EACH (const uint32_t, number, &flow->found) {
        if (leads_back(flow, *number, &place, way)) {
            return true;
        }
    }
    return false;
}
