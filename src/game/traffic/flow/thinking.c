// A driver's look down the road, and the acceleration that comes of it.
#include "game/traffic/flow/parts.h"

#define REACTION_SECONDS 0.5
#define BUMPER_ROOM 0.3 // m

/// How far short of each a car stops, in metres.
#define SHORT_OF_LINE 0.8
#define SHORT_OF_PERSON 1.5

/// One that has to give way asks for its pass only from this near, and so has slowed down by then.
#define LOOKING_DISTANCE 12.0

/// Those who give way wait for a car that is this near to its gate.
#define EXPECTED_SECONDS 4.5

/// A body can roll this far past its gate before it counts as inside, in metres.
#define GATE_TOLERANCE 1.5

/// A car in a queue does not creep any further once it is this slow and this near to the next.
#define STANDSTILL 0.1    // m/s
#define LOOSEST_QUEUE 2.3 // m

typedef struct outlook {
    sp_flow *flow;
    sp_car *car;
    double speed, wanted_speed;
    double acceleration, room;
    sp_holdup holdup;
    const sp_car *leader;
    double leader_distance; ///< Between their middles.
    double red_distance;    ///< From its middle to the first line that it has to stop at.
    double hazard_distance;
} outlook;

static void heed(outlook *o, double acceleration, sp_holdup holdup)
{
    if (acceleration < o->acceleration) {
        o->acceleration = acceleration;
        o->holdup = holdup;
    }
}

/// Holds its speed until gentle braking will just do.
static double to_reach(const outlook *o, double speed, double distance)
{
    double needed = (o->speed * o->speed - speed * speed) / (2 * sp_greater(distance, 0.02));
    if (needed > SP_GENTLE_BRAKING) {
        return -needed;
    }
    return (sqrt(speed * speed + 2 * SP_GENTLE_BRAKING * sp_greater(distance, 0)) - o->speed) / REACTION_SECONDS;
}

/// It aims to stop `margin` before `distance`, and never passes that.
static void stop_within(outlook *o, double distance, double margin, sp_holdup holdup)
{
    double aim = distance - margin;
    bool is_late = o->speed * o->speed > SP_HARDEST_BRAKING * aim;
    double acceleration = aim > 0.2 && !is_late ? to_reach(o, 0, aim) : sp_lesser(to_reach(o, 0, distance), -4);
    heed(o, acceleration, holdup);
    o->room = sp_lesser(o->room, distance);
}

static void follow(outlook *o, const sp_car *leader, double distance)
{
    double gap = distance - o->car->half_length - leader->half_length;
    bool may_back = leader->holdup == SP_HELD_BY_OBSTACLE || leader->manoeuvre == SP_BACKING;
    heed(o, sp_idm(o->speed, o->wanted_speed, gap - (may_back ? 3 : 0), leader->speed), SP_HELD_BY_CAR);
    o->room = sp_lesser(o->room, gap - BUMPER_ROOM);
    if (distance < o->leader_distance) {
        o->leader = leader;
        o->leader_distance = distance;
    }
}

/// Lanes that leave one fork overlap at first, so a car on any of them is in the way there.
static void follow_on_siblings(outlook *o, uint32_t own, double start)
{
    const sp_fork *fork = &o->flow->network.forks.items[sp_flow_lane(o->flow, own)->from];
    for (uint32_t i = fork->first_exit; fork->leaving > 0 && i < fork->first_exit + fork->exit_count; i++) {
        const sp_car *other = i == own ? NULL : sp_flow_gap_at(o->flow, i, -start).leader;
        if (other && other->along <= sp_flow_lane(o->flow, i)->shared_until + 1) {
            follow(o, other, start + other->along);
        }
    }
}

/// Follows whoever is nearest ahead on a leg, unless it has found someone nearer.
static void follow_on_leg(outlook *o, int leg, double start)
{
    const sp_car *car = o->car;
    const sp_lane *lane = sp_flow_lane(o->flow, car->legs[leg]);
    uint32_t next_car = leg == 0 ? car->ahead : lane->last_car;
    if (start >= o->leader_distance) {
        return;
    }
    if (next_car != SP_NO_NUMBER && next_car != sp_car_number(o->flow, car)) {
        follow(o, &o->flow->cars.items[next_car], start + o->flow->cars.items[next_car].along);
    }
    if (lane->shared_until > 0 && start + lane->shared_until + 1 > 0) {
        follow_on_siblings(o, car->legs[leg], start);
    }
}

static void heed_hazard(outlook *o, const sp_hazard *hazard, double start)
{
    static const sp_holdup holdups[] = {SP_HELD_BY_PERSON, SP_HELD_BY_CAR, SP_HELD_BY_OBSTACLE, SP_HELD_BY_CLOSURE};
    const sp_car *car = o->car;
    double distance = start + hazard->stretch.from;
    bool is_gone_round = car->manoeuvre == SP_GOING_ROUND && hazard->owner == SP_NO_NUMBER &&
                         hazard->kind != SP_HAZARD_CLOSURE && sp_car_mileage(car) + distance < car->swerve.to;
    if (start + hazard->middle < 1 || hazard->owner == sp_car_number(o->flow, car) || is_gone_round ||
        (hazard->kind == SP_HAZARD_CLOSURE && car->is_trespassing)) {
        return;
    }
    if (hazard->speed > SP_CRAWL) {
        heed(o, sp_idm(o->speed, o->wanted_speed, distance, hazard->speed), holdups[hazard->kind]);
        o->room = sp_lesser(o->room, distance);
    } else {
        stop_within(o, distance, hazard->kind == SP_HAZARD_STILL ? SP_WIDE_BERTH : SHORT_OF_PERSON,
                    holdups[hazard->kind]);
        o->hazard_distance = sp_lesser(o->hazard_distance, distance);
    }
}

static void heed_light(outlook *o, int leg, double end)
{
    sp_car *car = o->car;
    const sp_lane *lane = sp_flow_lane(o->flow, car->legs[leg]);
    bool has_next = leg + 1 < car->leg_count || sp_car_plan_further(o->flow, car);
    double pace = has_next ? sp_lesser(sp_flow_lane(o->flow, car->legs[leg + 1])->entry_pace, o->wanted_speed) : 0;
    if (o->leader && o->leader_distance < end + SP_QUEUE_SPACE) {
        pace = sp_lesser(pace, o->leader->speed + 2);
    }
    if (sp_car_must_stop(o->flow, car, lane, end - car->half_length, pace)) {
        stop_within(o, end - car->half_length - 0.05, SHORT_OF_LINE, SP_HELD_BY_LIGHT);
        o->red_distance = end;
        if (has_next) { // One that stands just over the line has its tail before it.
            follow_on_leg(o, leg + 1, end);
        }
    }
}

static void look_along(outlook *o, int leg, double start)
{
    const sp_car *car = o->car;
    const sp_lane *lane = sp_flow_lane(o->flow, car->legs[leg]);
    if (leg > 0 && lane->entry_pace < o->speed + 1) {
        heed(o, sp_greater(to_reach(o, lane->entry_pace, start), -4), SP_HELD_BY_NOTHING);
    }
    follow_on_leg(o, leg, start);
    for (uint32_t at = lane->first_hazard; at != SP_NO_NUMBER; at = o->flow->hazards.items[at].next) {
        heed_hazard(o, &o->flow->hazards.items[at], start);
    }
    if (lane->light_cycle > 0) {
        heed_light(o, leg, start + lane->length);
    }
}

static void look_ahead(outlook *o, double horizon)
{
    sp_car *car = o->car;
    double start = -car->along;
    for (int leg = 0; start < horizon && start < o->red_distance; leg++) {
        if (leg == car->leg_count && !sp_car_plan_further(o->flow, car)) {
            stop_within(o, start, sp_lesser(car->half_length, start / 2), SP_HELD_BY_DEAD_END);
            return;
        }
        look_along(o, leg, start);
        start += sp_flow_lane(o->flow, car->legs[leg])->length;
    }
}

/// Whether something will stop it before it is through a gate that far ahead.
static bool is_kept_from(const outlook *o, double distance)
{
    const sp_car *leader = o->leader;
    if (leader && o->leader_distance < distance + 1 &&
        leader->pass_until - sp_car_mileage(leader) < distance - o->leader_distance + 1) {
        return true;
    }
    return o->red_distance < distance + 3 * SP_SETBACK || o->car->siren_seconds > 0 || o->hazard_distance < distance;
}

static void review_pass(outlook *o)
{
    sp_car *car = o->car;
    double distance = car->pass_from - sp_car_mileage(car);
    bool can_stop = o->speed * o->speed < SP_HARDEST_BRAKING * distance;
    if (can_stop && car->manoeuvre != SP_GOING_ROUND && is_kept_from(o, distance)) {
        sp_car_return_pass(o->flow, car);
    }
    if (car->claimed_legs > 0) {
        sp_car_review_ticket(o->flow, car);
    }
    if (car->awaits_turn) {
        double to_turn = sp_car_distance_to_turn(o->flow, car);
        car->awaits_turn = isfinite(to_turn);
        if (car->awaits_turn) {
            stop_within(o, to_turn - 1, SHORT_OF_LINE, SP_HELD_BY_JUNCTION);
        }
    }
    if (o->speed > SP_DETOUR_SPEED - 1) {
        car->refused_seconds = 0;
    }
}

static void announce(const outlook *o, sp_gate gate)
{
    const double longer_than_a_thought = 0.25;
    double covered = 0;
    for (int leg = gate.leg; leg < o->car->leg_count && covered < LOOKING_DISTANCE; leg++) {
        sp_lane *lane = sp_flow_lane(o->flow, o->car->legs[leg]);
        lane->expected_until = o->flow->seconds + longer_than_a_thought;
        covered += lane->length;
    }
}

static bool looks_first(const outlook *o, sp_gate gate)
{
    const sp_lane *lane = sp_flow_lane(o->flow, o->car->legs[gate.leg]);
    return lane->gives_way || (lane->is_turn && fabsf(lane->turn) > SP_LEAST_TURN);
}

static void approach_gate(outlook *o, sp_gate gate, double dt)
{
    sp_car *car = o->car;
    if (gate.distance < -GATE_TOLERANCE) {
        sp_car_ask_for_pass(o->flow, car, gate, SP_ASK_FROM_INSIDE);
        return;
    }
    double asking = o->speed * (o->speed / (2 * SP_GENTLE_BRAKING) + REACTION_SECONDS) + 4;
    bool is_free =
        !is_kept_from(o, gate.distance) && car->pass_from < sp_car_mileage(car) && car->manoeuvre != SP_CHANGING_LANE;
    sp_holdup holdup = SP_HELD_BY_JUNCTION;
    if (is_free && gate.distance < (looks_first(o, gate) ? LOOKING_DISTANCE : asking)) {
        holdup = sp_car_ask_for_pass(o->flow, car, gate, SP_ASK_IN_TURN);
        car->refused_seconds += holdup != SP_HELD_BY_NOTHING && o->speed < 2 ? (float)dt : 0;
    } else if (o->red_distance > gate.distance + 3 * SP_SETBACK && gate.distance < EXPECTED_SECONDS * o->speed) {
        announce(o, gate);
    }
    if (holdup != SP_HELD_BY_NOTHING) {
        bool waits_for_light = o->red_distance < gate.distance + 3 * SP_SETBACK;
        // Whoever has missed a whole green is owed the next.
        car->refused_seconds += waits_for_light && car->refused_seconds > 0 ? (float)dt / 2 : 0;
        stop_within(o, gate.distance, SHORT_OF_LINE, waits_for_light ? SP_HELD_BY_LIGHT : holdup);
    }
}

static void heed_manoeuvre(outlook *o)
{
    const sp_car *car = o->car;
    if (car->manoeuvre == SP_CHANGING_LANE) {
        double ratio = sp_flow_lane(o->flow, car->left_lane)->length / sp_flow_lane(o->flow, car->legs[0])->length;
        const sp_car *other = sp_flow_gap_at(o->flow, car->left_lane, car->along * ratio).leader;
        if (other && fabs(sp_swerve_offset(&car->swerve, sp_car_mileage(car))) > 1) {
            follow(o, other, other->along - car->along * ratio);
        }
    } else if (car->manoeuvre == SP_GOING_ROUND) {
        heed(o, (SP_DETOUR_SPEED - o->speed) / REACTION_SECONDS, SP_HELD_BY_NOTHING);
        stop_within(o, sp_car_room_on_detour(o->flow, car), 0.5, SP_HELD_BY_PERSON);
    } else if (car->manoeuvre == SP_PULLING_OVER) {
        stop_within(o, car->swerve.out - sp_car_mileage(car) + 1, 1, car->goal ? SP_HELD_BY_ARRIVAL : SP_HELD_BY_SIREN);
    }
}

static void back_up(sp_car *car)
{
    double speed = -sp_lesser(sp_car_mileage(car) - car->backing_to + 0.3, 1.5);
    car->acceleration = (float)((speed - car->speed) / REACTION_SECONDS);
    car->room = 0;
}

static bool is_close_behind_standing_car(const sp_flow *flow, const sp_car *car)
{
    const sp_car *leader = car->ahead == SP_NO_NUMBER ? NULL : &flow->cars.items[car->ahead];
    return leader && fabs(leader->speed) < STANDSTILL &&
           leader->along - car->along - car->half_length - leader->half_length < LOOSEST_QUEUE;
}

static bool is_at_red_light(const sp_flow *flow, const sp_car *car)
{
    const sp_lane *lane = sp_flow_lane(flow, car->legs[0]);
    return lane->light_cycle > 0 && lane->length - car->along < SP_SETBACK + LOOSEST_QUEUE &&
           sp_lane_red_left(flow, lane) > 0;
}

bool sp_car_stays_in_queue(sp_flow *flow, sp_car *car, double dt)
{
    if (car->speed > STANDSTILL || car->manoeuvre != SP_KEEPING_LANE || car->pass_until > sp_car_mileage(car) ||
        car->goal || car->siren_seconds > 0 || car->refused_seconds > 0) {
        return false;
    }
    bool is_held = car->holdup == SP_HELD_BY_LIGHT
                       ? is_at_red_light(flow, car)
                       : car->holdup == SP_HELD_BY_CAR && is_close_behind_standing_car(flow, car);
    if (!is_held) {
        return false;
    }
    flow->updates++;
    car->stood_seconds += (float)dt;
    car->speed = 0;
    return true;
}

void sp_car_think(sp_flow *flow, sp_car *car, double dt)
{
    flow->updates++;
    car->stood_seconds = fabs(car->speed) < SP_CRAWL ? car->stood_seconds + (float)dt : 0;
    sp_car_manoeuvre(flow, car, dt);
    if (car->manoeuvre == SP_BACKING) {
        back_up(car);
        return;
    }
    const sp_lane *lane = sp_flow_lane(flow, car->legs[0]);
    outlook o = {flow, car, sp_greater(car->speed, 0), lane->speed_limit * car->haste};
    o.room = o.leader_distance = o.red_distance = o.hazard_distance = INFINITY;
    o.acceleration = sp_idm(o.speed, o.wanted_speed, INFINITY, 0);
    if (lane->paces || lane->speed_limit == 0) {
        double pace = sp_lane_pace(lane, car->along + o.speed * REACTION_SECONDS);
        bool binds = pace < lane->speed_limit || pace == 0;
        heed(&o, binds ? sp_greater((pace - o.speed) / REACTION_SECONDS, -4) : INFINITY, SP_HELD_BY_NOTHING);
    }
    double horizon = o.speed * (o.speed / (2 * SP_GENTLE_BRAKING) + 1) + 16;
    look_ahead(&o, horizon);
    review_pass(&o);
    sp_gate gate;
    if (sp_car_find_gate(flow, car, horizon, &gate)) {
        approach_gate(&o, gate, dt);
    }
    if (car->goal && isfinite(sp_car_distance_to_goal(flow, car))) {
        stop_within(&o, sp_greater(sp_car_distance_to_goal(flow, car), 0) + 4, 4, SP_HELD_BY_ARRIVAL);
    }
    heed_manoeuvre(&o);
    car->acceleration = (float)sp_greater(o.acceleration, -SP_HARDEST_BRAKING);
    car->room = (float)o.room;
    car->holdup = o.acceleration < 0.3 ? o.holdup : SP_HELD_BY_NOTHING;
}
