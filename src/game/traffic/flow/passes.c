// Who may enter a junction, or any other stretch where lanes touch.
#include "game/traffic/flow/parts.h"

/// A car can wait between two contested stretches that are this far apart, in metres.
#define LEAST_REFUGE 2.0

/// A pass reaches this far beyond the last contested stretch, and so claims the lane that the car leaves by.
#define OVERRUN 0.5

/// How far beyond a junction the room is counted, in metres.
#define EXIT_LOOK 45.0

/// After giving way for this long a driver pushes in, and after the second the others hold back.
#define PATIENCE_SECONDS 8.0
#define HOLDING_SECONDS 12.0

/// A roaming car asks for no longer a pass than this, in metres, and the second more for each other way that it tries.
#define LONGEST_WANTED_RUN 50.0
#define RUN_PER_RETHINK 2.0

#define SLOW 2.0 // m/s

/// What a pass would cover, in metres ahead of the car's middle.
typedef struct run {
    double from, to;
    double next_halt; ///< Where the car might next have to wait.
    int first_leg, last_leg;
    double starts[SP_MAX_LEGS + 1]; ///< Of each leg that has been looked at.
    int leg_count;
} run;

bool sp_car_find_gate(sp_flow *flow, sp_car *car, double reach, sp_gate *gate)
{
    double passed = sp_greater(car->pass_until - sp_car_mileage(car), 0);
    double start = -car->along;
    for (int leg = 0; start - SP_SETBACK < reach && (leg < car->leg_count || sp_car_plan_further(flow, car)); leg++) {
        const sp_lane *lane = sp_flow_lane(flow, car->legs[leg]);
        if (start + lane->all_contested.to > passed) {
            const sp_stretch *stretch =
                start + lane->all_contested.from > passed ? &lane->all_contested : lane->contested.items;
            while (start + stretch->to <= passed) {
                stretch++;
            }
            *gate = (sp_gate){sp_greater(start + stretch->from, car->pass_until - sp_car_mileage(car)), leg};
            return gate->distance < reach;
        }
        start += lane->length;
    }
    return false;
}

/// Takes a leg's stretches into the run. False once one leaves a refuge before it.
static bool lengthen(run *r, const sp_lane *lane, double start)
{
    SP_EACH (const sp_stretch, stretch, &lane->contested) {
        if (r->to > r->from && start + stretch->from > r->to + LEAST_REFUGE) {
            r->next_halt = start + stretch->from;
            return false;
        }
        r->to = sp_greater(r->to, start + stretch->to);
    }
    return true;
}

static run measure_run(sp_flow *flow, sp_car *car, sp_gate gate)
{
    run r = {.from = gate.distance, .to = gate.distance, .next_halt = INFINITY, .first_leg = gate.leg};
    r.starts[0] = -car->along;
    for (bool goes_on = true; goes_on;) {
        int leg = r.leg_count++;
        const sp_lane *lane = sp_flow_lane(flow, car->legs[leg]);
        r.starts[leg + 1] = r.starts[leg] + lane->length;
        goes_on = (leg < gate.leg || lengthen(&r, lane, r.starts[leg])) && r.starts[leg + 1] < r.to + EXIT_LOOK;
        if (goes_on && r.leg_count == car->leg_count && !sp_car_plan_further(flow, car)) {
            r.next_halt = r.starts[leg + 1];
            goes_on = false;
        }
    }
    r.next_halt = sp_lesser(r.next_halt, r.to + EXIT_LOOK);
    while (r.last_leg + 1 < r.leg_count && r.starts[r.last_leg + 1] < r.to + OVERRUN) {
        r.last_leg++;
    }
    return r;
}

/// How much further a claim's holder has to go to be clear of a stretch; 0 if its pass does not cover that.
static double left_to_clear(const sp_car *holder, const sp_claim *claim, sp_stretch stretch)
{
    double from = sp_car_mileage(holder) - claim->start;
    double to = holder->pass_until - claim->start;
    return from < to && to > stretch.from ? sp_greater(stretch.to + 1 - from, 0) : 0;
}

static double seconds_to_cover(double speed, double distance)
{
    const double usual_acceleration = 1.2;
    return (sqrt(speed * speed + 2 * usual_acceleration * sp_greater(distance, 0)) - speed) / usual_acceleration;
}

/// Whether anyone but `car` will still be in the stretch after some seconds.
static bool is_claimed(const sp_flow *flow, const sp_car *car, const sp_lane *lane, sp_stretch stretch, double seconds)
{
    SP_EACH (const sp_claim, claim, &lane->claims) {
        const sp_car *holder = &flow->cars.items[claim->car];
        double left = holder == car ? 0 : left_to_clear(holder, claim, stretch);
        bool is_inside = sp_car_mileage(holder) - claim->start > stretch.from - 1.5;
        if (holder->stands_aside && !is_inside) {
            continue;
        }
        bool is_under_way = holder->speed > SLOW || holder->acceleration > 0.5;
        if (left > 0 && (!is_under_way || seconds_to_cover(sp_greater(holder->speed, 0), left) > seconds)) {
            return true;
        }
    }
    return false;
}

static uint64_t ticket_at(const sp_car *car, double mileage)
{
    return mileage < car->pass_before ? car->ticket_before : car->ticket;
}

static bool is_claimed_earlier(const sp_flow *flow, const sp_conflict *conflict, uint64_t ticket)
{
    SP_EACH (const sp_claim, claim, &sp_flow_lane(flow, conflict->lane)->claims) {
        const sp_car *holder = &flow->cars.items[claim->car];
        if (ticket_at(holder, claim->start + conflict->theirs.from) < ticket &&
            left_to_clear(holder, claim, conflict->theirs) > 0 && holder->ticket != ticket) {
            return true;
        }
    }
    return false;
}

double sp_car_distance_to_turn(const sp_flow *flow, const sp_car *car)
{
    double least = INFINITY;
    double now = sp_car_mileage(car);
    double start = car->odometer;
    for (int leg = 0; leg < car->claimed_legs; leg++) {
        const sp_lane *lane = sp_flow_lane(flow, car->legs[leg]);
        SP_EACH (const sp_conflict, conflict, &lane->conflicts) {
            double at = start + conflict->own.from;
            if (at > now - 0.5 && at < car->pass_until && at - now < least &&
                is_claimed_earlier(flow, conflict, ticket_at(car, at))) {
                least = at - now;
            }
        }
        start += lane->length;
    }
    return least;
}

bool sp_lane_is_crossed(const sp_flow *flow, const sp_lane *lane, double along)
{
    SP_EACH (const sp_conflict, conflict, &lane->conflicts) {
        if (conflict->own.to > along &&
            is_claimed(flow, NULL, sp_flow_lane(flow, conflict->lane), conflict->theirs, 0)) {
            return true;
        }
    }
    return false;
}

/// Whether another's pass leads through where it stands.
static bool is_in_the_way(const sp_flow *flow, const sp_car *car)
{
    double start = -car->along;
    for (int leg = 0; leg < car->leg_count && start < 1.5; leg++) {
        const sp_lane *lane = sp_flow_lane(flow, car->legs[leg]);
        SP_EACH (const sp_conflict, conflict, &lane->conflicts) {
            if (start + conflict->own.from < 1.5 && start + conflict->own.to > -1 &&
                is_claimed(flow, car, sp_flow_lane(flow, conflict->lane), conflict->theirs, 0)) {
                return true;
            }
        }
        start += lane->length;
    }
    return false;
}

void sp_car_review_ticket(sp_flow *flow, sp_car *car)
{
    bool is_held_up = car->stood_seconds > 1 && car->holdup != SP_HELD_BY_JUNCTION && car->holdup != SP_HELD_BY_NOTHING;
    car->stands_aside = is_held_up && car->pass_until > sp_car_mileage(car) && car->manoeuvre != SP_GOING_ROUND &&
                        !is_in_the_way(flow, car);
    if (car->stands_aside) {
        car->ticket = car->ticket_before = ++flow->tickets;
        car->awaits_turn = true;
    }
}

static bool is_held_from(const sp_flow *flow, const sp_lane *lane, const sp_car *car)
{
    return lane->held_until > flow->seconds && lane->held_seconds > car->refused_seconds + 0.5;
}

/// A pass may follow on the heels of another, unless the car is to leave its lane.
static bool is_contested(const sp_flow *flow, const sp_car *car, const run *r, bool may_follow)
{
    double spare_seconds = 1 + sp_lesser(car->refused_seconds / 4, 4);
    bool gives_way = car->refused_seconds < PATIENCE_SECONDS;
    for (int leg = r->first_leg; leg <= r->last_leg; leg++) {
        SP_EACH (const sp_conflict, conflict, &sp_flow_lane(flow, car->legs[leg])->conflicts) {
            if (r->starts[leg] + conflict->own.from > r->to || r->starts[leg] + conflict->own.to < r->from) {
                continue;
            }
            const sp_lane *other = sp_flow_lane(flow, conflict->lane);
            double seconds = seconds_to_cover(sp_greater(car->speed, 0), r->starts[leg] + conflict->own.from);
            if ((gives_way && conflict->has_priority && other->expected_until > flow->seconds) ||
                is_held_from(flow, other, car) ||
                is_claimed(flow, car, other, conflict->theirs, may_follow ? seconds + spare_seconds : 0)) {
                return true;
            }
        }
    }
    return false;
}

static int count_inbound(const sp_flow *flow, const sp_car *car, const run *r)
{
    int count = 0;
    SP_EACH (const sp_claim, claim, &sp_flow_lane(flow, car->legs[r->last_leg])->claims) {
        const sp_car *holder = &flow->cars.items[claim->car];
        count += holder != car && sp_car_mileage(holder) - claim->start < r->to - r->starts[r->last_leg];
    }
    return count;
}

/// Whether a car that is in the run may wait there, having a refuge where this one has none.
static bool is_run_obstructed(const sp_flow *flow, const sp_car *car, const run *r)
{
    for (int leg = r->first_leg; leg <= r->last_leg; leg++) {
        for (uint32_t at = sp_flow_lane(flow, car->legs[leg])->last_car; at != SP_NO_NUMBER;) {
            const sp_car *other = &flow->cars.items[at];
            double place = r->starts[leg] + other->along;
            double halt = place + sp_greater(other->pass_until - sp_car_mileage(other), 0);
            uint32_t halt_lane = other->legs[other->claimed_legs > 0 ? other->claimed_legs - 1 : 0];
            if (place > 0 && halt < r->to - 1 && sp_car_will_take(car, halt_lane)) {
                return true;
            }
            at = place < r->to ? other->ahead : SP_NO_NUMBER;
        }
    }
    return false;
}

/// Beyond the run, all that are there or on their way must fit before the next halt, and behind any queue.
static bool has_exit_room(const sp_flow *flow, const sp_car *car, const run *r)
{
    int count = count_inbound(flow, car, r);
    for (int leg = r->last_leg; leg < r->leg_count; leg++) {
        for (uint32_t at = sp_flow_lane(flow, car->legs[leg])->last_car; at != SP_NO_NUMBER;) {
            const sp_car *other = &flow->cars.items[at];
            double place = r->starts[leg] + other->along;
            at = place < r->next_halt ? other->ahead : SP_NO_NUMBER;
            if (other == car || place < r->to || place >= r->next_halt) {
                continue;
            }
            if (other->speed < SLOW && other->acceleration < 0.5) {
                return place - r->to >= (count + 1) * SP_QUEUE_SPACE - 1;
            }
            count += other->pass_until < sp_car_mileage(other) + r->next_halt - place + OVERRUN;
        }
    }
    return count == 0 || count * SP_QUEUE_SPACE <= r->next_halt - r->to - 1;
}

static void grant(sp_flow *flow, sp_car *car, const run *r)
{
    double start = car->odometer;
    for (int leg = 0; leg <= r->last_leg; leg++) {
        sp_lane *lane = sp_flow_lane(flow, car->legs[leg]);
        if (leg == car->claimed_legs) {
            sp_array_push(&lane->claims, (sp_claim){sp_car_number(flow, car), start});
            car->claimed_legs++;
        }
        start += lane->length;
    }
    car->ticket_before = car->ticket;
    car->ticket = ++flow->tickets;
    flow->passes++;
    car->rethinks = 0;
    car->awaits_turn = true;
    car->pass_before = car->pass_until;
    car->pass_from = sp_car_mileage(car) + r->from;
    car->pass_until = sp_car_mileage(car) + r->to + OVERRUN;
}

void sp_lane_hold(const sp_flow *flow, sp_lane *lane, double waited_seconds)
{
    const double longer_than_a_thought = 1.2;
    bool is_turn_to_hold = waited_seconds > HOLDING_SECONDS && fmod(waited_seconds - HOLDING_SECONDS, 20) < 14;
    if (is_turn_to_hold && (lane->held_until < flow->seconds || lane->held_seconds <= waited_seconds)) {
        lane->held_until = flow->seconds + longer_than_a_thought;
        lane->held_seconds = (float)waited_seconds;
    }
}

static sp_holdup find_objection(const sp_flow *flow, const sp_car *car, const run *r, sp_urgency urgency)
{
    sp_stretch hazard;
    if (flow->hazards.count > 0) {
        if (!car->is_trespassing && sp_car_find_hazard(flow, car, SP_HAZARD_CLOSURE, r->to + 1, &hazard)) {
            return SP_HELD_BY_CLOSURE;
        }
        if (urgency == SP_ASK_IN_TURN &&
            sp_car_find_hazard(flow, car, SP_HAZARD_STILL, r->to + SP_WIDE_BERTH, &hazard)) {
            return SP_HELD_BY_OBSTACLE;
        }
    }
    if (!has_exit_room(flow, car, r) || is_run_obstructed(flow, car, r)) {
        return SP_HELD_BY_FULL_EXIT;
    }
    bool is_held = is_held_from(flow, sp_flow_lane(flow, car->legs[r->last_leg]), car);
    return is_held || is_contested(flow, car, r, urgency == SP_ASK_IN_TURN) ? SP_HELD_BY_JUNCTION : SP_HELD_BY_NOTHING;
}

/// Where junctions run into each other, chance may lead a car through many, and its pass would keep all others out.
static bool is_needlessly_long(const sp_car *car, const run *r)
{
    return !car->goal && car->manoeuvre == SP_KEEPING_LANE &&
           r->to - r->from > LONGEST_WANTED_RUN + RUN_PER_RETHINK * car->rethinks;
}

sp_holdup sp_car_ask_for_pass(sp_flow *flow, sp_car *car, sp_gate gate, sp_urgency urgency)
{
    run r = measure_run(flow, car, gate);
    if (urgency == SP_ASK_IN_TURN && is_needlessly_long(car, &r)) {
        car->rethinks++;
        sp_car_think_again(flow, car, SP_NO_NUMBER);
        return SP_HELD_BY_JUNCTION;
    }
    sp_holdup objection = urgency == SP_ASK_FROM_INSIDE ? SP_HELD_BY_NOTHING : find_objection(flow, car, &r, urgency);
    if (objection == SP_HELD_BY_NOTHING) {
        grant(flow, car, &r);
    }
    for (int leg = r.first_leg; objection == SP_HELD_BY_JUNCTION && leg <= r.last_leg; leg++) {
        if (r.starts[leg] < r.to - OVERRUN) {
            sp_lane_hold(flow, sp_flow_lane(flow, car->legs[leg]), car->refused_seconds);
        }
    }
    return objection;
}

/// A small loop can give a car two claims on one lane, of which the later comes last.
static void drop_claim(sp_lane *lane, uint32_t car, bool is_latest)
{
    size_t found = lane->claims.count;
    for (size_t i = 0; i < lane->claims.count; i++) {
        found = lane->claims.items[i].car == car && (is_latest || found == lane->claims.count) ? i : found;
    }
    sp_array_erase(&lane->claims, found, 1);
}

void sp_car_drop_claims(sp_flow *flow, sp_car *car, int first)
{
    while (car->claimed_legs > first) {
        drop_claim(sp_flow_lane(flow, car->legs[--car->claimed_legs]), sp_car_number(flow, car), true);
    }
}

void sp_car_drop_first_claim(sp_flow *flow, sp_car *car)
{
    if (car->claimed_legs > 0) {
        drop_claim(sp_flow_lane(flow, car->legs[0]), sp_car_number(flow, car), false);
        car->claimed_legs--;
    }
}

void sp_car_return_pass(sp_flow *flow, sp_car *car)
{
    car->pass_until = car->pass_before;
    car->pass_from = -INFINITY;
    car->ticket = car->ticket_before;
    int kept = 0;
    for (double start = car->odometer; kept < car->claimed_legs && start < car->pass_until; kept++) {
        start += sp_flow_lane(flow, car->legs[kept])->length;
    }
    sp_car_drop_claims(flow, car, kept);
}
