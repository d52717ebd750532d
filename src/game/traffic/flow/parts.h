/// What the flow's own files ask of each other. Private to this folder.
#pragma once

#include "game/traffic/flow/flow.h"

/// How far short of an obstacle a car stops, so that it can steer round, in metres.
#define SP_WIDE_BERTH 6.0

#define SP_DETOUR_SPEED 3.5 // m/s

enum {
    /// After so many futile looks for a way round an obstacle, a driver takes any other way.
    SP_LOOKS_BEFORE_GIVING_UP = 3,
};

/// Puts a car into the queue of its first leg, or takes it out.
void sp_car_join_lane(sp_flow *flow, sp_car *car);
void sp_car_leave_lane(sp_flow *flow, sp_car *car);

/// The cars before and after a place on a lane; either may be NULL.
typedef struct sp_gap {
    sp_car *leader, *follower;
} sp_gap;

sp_gap sp_flow_gap_at(const sp_flow *flow, uint32_t lane, double along);

/// The Intelligent Driver Model (Treiber, Hennecke and Helbing, 2000). `gap` is from bumper to bumper, and may be
/// infinite.
static inline double sp_idm(double speed, double wanted_speed, double gap, double leader_speed)
{
    const double acceleration = 1.8;
    const double twice_mean_rate = 4; // Of that and a comfortable 2.2 m/s² of braking.
    const double headway = 1.2;
    const double least_gap = 2;
    double ratio = speed / sp_greater(wanted_speed, 0.01);
    double wanted_gap = least_gap + sp_greater(speed * (headway + (speed - leader_speed) / twice_mean_rate), 0);
    double crowding = wanted_gap / sp_greater(gap, 0.05);
    return acceleration * (1 - sp_lesser(ratio * ratio * ratio * ratio, 2) - crowding * crowding);
}

/// Adds one more leg. False at a dead end, or if it has as many as it can hold.
bool sp_car_plan_further(sp_flow *flow, sp_car *car);

/// Forgets the legs that it has no pass for, and chooses again; not `shunned` if there is another way.
void sp_car_think_again(sp_flow *flow, sp_car *car, uint32_t shunned);

/// Fills the goal's route from the car's last leg, unless its legs reach the goal already. False if there is no way.
bool sp_car_find_route(sp_flow *flow, const sp_car *car, uint32_t shunned);
void sp_route_search_destroy(struct sp_route_search *search);

/// A contested stretch that a car has no pass for. `leg` is where it lies.
typedef struct sp_gate {
    double distance;
    int leg;
} sp_gate;

typedef enum sp_urgency {
    SP_ASK_IN_TURN,
    SP_ASK_TO_GO_ROUND, ///< It has a way round what stands there.
    SP_ASK_FROM_INSIDE, ///< It is there already, and cannot be refused.
} sp_urgency;

/// The first within `reach`. False if there is none.
bool sp_car_find_gate(sp_flow *flow, sp_car *car, double reach, sp_gate *gate);

/// Gives it the pass and returns SP_HELD_BY_NOTHING, or else tells why not.
sp_holdup sp_car_ask_for_pass(sp_flow *flow, sp_car *car, sp_gate gate, sp_urgency urgency);

/// Whether any car holds a pass across a surveyed lane, beyond `along`.
bool sp_lane_is_crossed(const sp_flow *flow, const sp_lane *lane, double along);

/// To the first place within its pass that the holder of an earlier one has yet to clear; infinite if there is none.
double sp_car_distance_to_turn(const sp_flow *flow, const sp_car *car);

/// One that is held up inside its pass, and is in nobody's way there, lets later passes go before its own.
void sp_car_review_ticket(sp_flow *flow, sp_car *car);

/// Gives back a pass that it has not begun to use.
void sp_car_return_pass(sp_flow *flow, sp_car *car);

/// Drops its claims on the legs from `first` on; or on the one that it is leaving.
void sp_car_drop_claims(sp_flow *flow, sp_car *car, int first);
void sp_car_drop_first_claim(sp_flow *flow, sp_car *car);

/// Keeps a lane from those who have waited less long. It lets go from time to time, in case one of those is in its way.
void sp_lane_hold(const sp_flow *flow, sp_lane *lane, double waited_seconds);

/// For how much longer the light at a lane's end is not red; 0 while it is.
double sp_lane_light_left(const sp_flow *flow, const sp_lane *lane, bool *is_green);

/// For how much longer it is red; 0 while it is not.
double sp_lane_red_left(const sp_flow *flow, const sp_lane *lane);

/// Whether the car has to stop for that light, `distance` ahead of its nose.
bool sp_car_must_stop(const sp_flow *flow, const sp_car *car, const sp_lane *lane, double distance, double pace);

double sp_swerve_offset(const sp_swerve *swerve, double mileage);

/// From an offset to the middle of its lane, over the next `distance`.
sp_swerve sp_swerve_back(const sp_car *car, double offset, double distance);

void sp_car_begin_manoeuvre(sp_flow *flow, sp_car *car, sp_manoeuvre manoeuvre, sp_swerve swerve);

/// Begins and ends what takes a car off the middle of its lane.
void sp_car_manoeuvre(sp_flow *flow, sp_car *car, double dt);

void sp_car_try_lane_change(sp_flow *flow, sp_car *car);

/// Returns whether it has set off round the obstacle ahead.
bool sp_car_try_detour(sp_flow *flow, sp_car *car);

bool sp_car_can_back(const sp_flow *flow, const sp_car *car, double distance);

/// Lets the other lanes know of a car that is out of its own.
void sp_car_post_hazards(sp_flow *flow, const sp_car *car);

/// The nearest hazard of a kind on its way, within `reach`, measured from its middle. False if there is none.
bool sp_car_find_hazard(const sp_flow *flow, const sp_car *car, sp_hazard_kind kind, double reach, sp_stretch *stretch);

/// How far a car that is going round can go before it touches an obstacle.
double sp_car_room_on_detour(const sp_flow *flow, const sp_car *car);
