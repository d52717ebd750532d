// Changing lanes by MOBIL (Kesting, Treiber and Helbing, 2007): a driver changes if that gains more acceleration than
// it costs the neighbours, and makes nobody brake hard.
#include "game/traffic/flow/parts.h"

#define POLITENESS 0.3
#define THRESHOLD 0.35     // m/s²
#define KERB_BIAS 0.15     // m/s²
#define SAFE_BRAKING 2.0   // m/s²
#define LEAST_GAP 2.5      // m
#define SLOWEST 2.0        // m/s
#define OBSTACLE_LOOK 70.0 // m

/// A place on a lane, and the cars round it.
typedef struct place {
    const sp_lane *lane;
    double along;
    const sp_car *leader, *follower;
} place;

static double gap_between(const sp_car *follower, double from, const sp_car *leader, double to)
{
    return to - from - follower->half_length - leader->half_length;
}

/// What `rear` would do at `from` with `front` at `to`.
static double behind(const place *p, const sp_car *rear, double from, const sp_car *front, double to)
{
    double gap = front ? gap_between(rear, from, front, to) : INFINITY;
    return sp_idm(rear->speed, p->lane->speed_limit * rear->haste, gap, front ? front->speed : 0);
}

static double own_acceleration(const place *p, const sp_car *car)
{
    return behind(p, car, p->along, p->leader, p->leader ? p->leader->along : 0);
}

/// How much the follower gains if the car is not there.
static double relief(const place *p, const sp_car *car)
{
    if (!p->follower) {
        return 0;
    }
    return behind(p, p->follower, p->follower->along, p->leader, p->leader ? p->leader->along : 0) -
           behind(p, p->follower, p->follower->along, car, p->along);
}

static bool has_hazard_near(const sp_flow *flow, const place *p)
{
    for (uint32_t at = p->lane->first_hazard; at != SP_NO_NUMBER; at = flow->hazards.items[at].next) {
        const sp_stretch *stretch = &flow->hazards.items[at].stretch;
        if (stretch->to > p->along - 2 * SP_QUEUE_SPACE && stretch->from < p->along + OBSTACLE_LOOK) {
            return true;
        }
    }
    return false;
}

static bool is_safe(const sp_flow *flow, const place *p, const sp_car *car, double distance)
{
    const sp_car *follower = p->follower;
    if (p->leader && gap_between(car, p->along, p->leader, p->leader->along) < LEAST_GAP + distance / 3) {
        return false;
    }
    if (follower && (gap_between(follower, follower->along, car, p->along) < LEAST_GAP ||
                     behind(p, follower, follower->along, car, p->along) < -SAFE_BRAKING ||
                     follower->pass_until > sp_car_mileage(follower))) {
        return false;
    }
    return own_acceleration(p, car) > -SAFE_BRAKING && !has_hazard_near(flow, p) &&
           sp_lane_is_open(p->lane, p->along + distance / 2, distance / 2 + SP_TRAIL);
}

static void change_lane(sp_flow *flow, sp_car *car, uint32_t number, double along, double distance)
{
    sp_oblong there = sp_lane_oblong(sp_flow_lane(flow, number), along, 0, 0);
    sp_vec2 gap = sp_on_plan(sp_vec3_sub(sp_car_point(flow, car, 0), there.centre));
    sp_car_drop_claims(flow, car, 0);
    sp_car_leave_lane(flow, car);
    car->left_lane = car->legs[0];
    car->legs[0] = number;
    car->leg_count = 1;
    car->odometer += car->along - along;
    car->along = along;
    if (car->goal) {
        car->goal->route.count = 0;
    }
    sp_car_join_lane(flow, car);
    sp_car_begin_manoeuvre(flow, car, SP_CHANGING_LANE,
                           sp_swerve_back(car, sp_vec2_cross(there.forward, gap), distance));
    flow->lane_changes++;
}

static const sp_car *car_numbered(const sp_flow *flow, uint32_t number)
{
    return number == SP_NO_NUMBER ? NULL : &flow->cars.items[number];
}

void sp_car_try_lane_change(sp_flow *flow, sp_car *car)
{
    const sp_lane *lane = sp_flow_lane(flow, car->legs[0]);
    double distance = 12 + 1.5 * car->speed;
    double braking = car->speed * car->speed / (2 * SAFE_BRAKING);
    if (car->speed < SLOWEST || car->along < 3 * SP_QUEUE_SPACE || car->pass_until > sp_car_mileage(car) ||
        car->along + distance + sp_greater(braking / 2, SP_QUEUE_SPACE) + SP_SETBACK > lane->length) {
        return;
    }
    sp_stretch obstacle;
    bool is_blocked = lane->is_blocked && sp_car_find_hazard(flow, car, SP_HAZARD_STILL, OBSTACLE_LOOK, &obstacle);
    if (is_blocked ? obstacle.from < 0.8 * distance : car->goal != NULL) {
        return; // A route depends on its lanes.
    }
    const place own = {lane, car->along, car_numbered(flow, car->ahead), car_numbered(flow, car->behind)};
    for (int side = 0; side < 2; side++) {
        if (lane->beside[side] == SP_NO_NUMBER) {
            continue;
        }
        place other = {sp_lane_surveyed(&flow->network, lane->beside[side])};
        other.along = car->along * other.lane->length / lane->length;
        sp_gap gap = sp_flow_gap_at(flow, lane->beside[side], other.along);
        other.leader = gap.leader;
        other.follower = gap.follower;
        double gain = own_acceleration(&other, car) - own_acceleration(&own, car) +
                      POLITENESS * (relief(&own, car) - relief(&other, car));
        double bias = (side == 1) == (flow->network.kerb_side > 0) ? KERB_BIAS : -KERB_BIAS;
        if ((is_blocked || gain + bias > THRESHOLD) && other.lane->prospect <= lane->prospect &&
            is_safe(flow, &other, car, distance)) {
            change_lane(flow, car, lane->beside[side], other.along, distance);
            return;
        }
    }
}
