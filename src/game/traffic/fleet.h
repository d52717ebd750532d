/// A world's traffic while it plays, and the parts that work on it. Private to this folder.
#pragma once

#include "ecs/changes.h"
#include "game/common/lift.h"
#include "game/traffic/traffic.h"
#include "scene/node.h"

enum {
    /// A record thinks once in this many ticks, and the lookout looks as often.
    SP_TICKS_PER_THOUGHT = 6,
};

/// Of a ball that holds any usual car, in metres.
#define SP_CAR_RADIUS 3.0

/// What a car of the flow is, beyond how it drives.
typedef struct sp_member {
    sp_entity entity; ///< Null while it is only a record.
    uint64_t looks;   ///< Chooses its model and its paint.
    int rider;        ///< Of a lift, or 0.
    double arrived_seconds;
    bool has_destination;
    sp_vec3 destination; ///< Its driver's, which its goal was found from.

    /// How far its entity was from its lane when it began to ride, which fades with `misfit_share`.
    sp_vec3 misfit;
    sp_quat misfit_turn;
    double misfit_share;
    sp_vec3 shown_at; ///< Where riding last put it.
} sp_member;

/// The pieces of lane that cars may appear on, each with the number of cars that it and those before it deserve.
typedef struct sp_catchment {
    sp_numbers pieces, closed;
    SP_ARRAY(double) totals;
    sp_vec3 centre;
    uint64_t conditions; ///< A hash of all else that it was found from.
} sp_catchment;

typedef struct sp_fleet {
    sp_world *world;
    sp_flow flow;
    SP_ARRAY(sp_member) members; ///< By car.
    sp_catchment catchment;
    sp_random random;
    double owed_seconds[SP_TICKS_PER_THOUGHT]; ///< To each group of records.

    sp_change_cursor waypoints, placements;
    SP_ARRAY(bool) is_waypoint; ///< By entity index, when the network was made.
    bool is_stale;
    int built_tick;

    sp_entities in_the_way, scratch;
    uint64_t looks, first_look_of_network; ///< The lookout's, counted from 1.
    sp_traffic_stats totals;
} sp_fleet;

/// NULL before the first tick.
sp_fleet *sp_fleet_of(const sp_world *world);

static inline sp_member *sp_member_of(const sp_fleet *fleet, const sp_car *car)
{
    return &fleet->members.items[sp_car_number(&fleet->flow, car)];
}

/// NULL if the entity is not in the flow.
sp_car *sp_fleet_car_of(const sp_fleet *fleet, sp_entity entity);

/// From the focus, on the plan.
double sp_fleet_distance(const sp_fleet *fleet, sp_vec3 point);

sp_car *sp_fleet_add(sp_fleet *fleet, uint32_t lane, double along, double speed);

/// Takes a car out of the flow, and ends its lift. Its entity, if it has one, stays.
void sp_fleet_remove(sp_fleet *fleet, sp_car *car, sp_lift_outcome outcome);

// supply.c

/// Keeps the catchment round the focus, and in step with the zones.
void sp_supply_survey(sp_fleet *fleet);

/// Brings the number of cars towards what the place and the hour ask for.
void sp_supply_update(sp_fleet *fleet);

/// Adds an ambient car there, unless it would be seen to appear or has no room. NULL if so.
sp_car *sp_supply_try(sp_fleet *fleet, uint32_t lane, double along);

/// Whether an ambient car should go now.
bool sp_supply_is_done_with(sp_fleet *fleet, sp_car *car, sp_vec3 position);

// journeys.c

void sp_lifts_take_requests(sp_fleet *fleet, const sp_tick *tick);
void sp_lift_end(sp_fleet *fleet, const sp_car *car, sp_lift_outcome outcome);

/// Follows a driver's Destination, and notices arrivals. Returns false if the car has left the flow.
bool sp_journey_follow(sp_fleet *fleet, sp_car *car, double dt);

// tiers.c

const sp_car_kind *sp_kind_of(const sp_world *world, uint64_t looks);

/// Gives a record an entity, or takes it away.
void sp_tier_embody(sp_fleet *fleet, sp_car *car);
void sp_tier_disembody(sp_fleet *fleet, sp_car *car);

/// Seats or takes away an ambient car's driver. Returns false if someone else has the wheel, or its driver is no more.
bool sp_tier_staff(sp_fleet *fleet, sp_entity entity, double distance);

// riding.c

/// Makes the entity kinematic, or gives it its weight back. Either way it keeps its place and its speed.
void sp_riding_begin(sp_fleet *fleet, sp_car *car);
void sp_riding_end(sp_world *world, sp_entity entity);

/// Puts the entity where its car is. `dt` is 0 for one that has only just been made.
void sp_riding_show(sp_fleet *fleet, sp_car *car, double dt);

// driving.c

/// Where a vehicle's middle is on the ground, and its size.
sp_oblong sp_vehicle_oblong(const sp_world *world, sp_entity entity);

/// Brings the car to where its body is. False if that has strayed from its way.
bool sp_driving_measure(sp_fleet *fleet, sp_car *car);

/// Works the pedals for the acceleration that the car has decided on, and steers along its way.
void sp_driving_control(sp_fleet *fleet, const sp_car *car);

/// Both numbers are above 0 forwards, also while it drives `backwards`.
void sp_driving_press(sp_world *world, sp_entity entity, double speed, double acceleration, bool backwards);

/// The angle that takes a vehicle's middle through a point.
double sp_driving_aim(const sp_world *world, sp_entity entity, sp_vec3 point);

/// Whether anything stands just ahead, or for a `sign` of -1 behind, on a line that far to the right of its middle.
bool sp_driving_is_obstructed(const sp_world *world, sp_entity entity, const sp_oblong *body, double sign,
                              double right);

// turning.c

/// Takes the car out of the flow to turn back, if its road is blocked and now is the time. Returns whether it has.
bool sp_turning_begin(sp_fleet *fleet, sp_car *car);

/// One tick of that. Once it is round, it is JOINING.
void sp_turning_continue(sp_fleet *fleet, sp_entity entity, double speed, double dt);

// frights.c

/// Ambient drivers who hear a shot or a blast, or are hurt, hurry off or else run for it.
void sp_frights_listen(sp_fleet *fleet, const sp_tick *tick);

/// What multiplies the speed limit for the driver now. Its fright fades by `dt`.
double sp_frights_haste(sp_traffic_driver *driver, double dt);

// mishaps.c

void sp_mishaps_take_contacts(sp_fleet *fleet, const sp_tick *tick);

/// Takes the entity out of the flow, if it is in it, and gives it back its weight.
void sp_driver_leave_flow(sp_fleet *fleet, sp_entity entity, sp_driver_state state);

/// One tick of a driver who is not in the flow: standing after a crash, or making for a lane.
void sp_driver_recover(sp_fleet *fleet, sp_entity entity, double dt);

void sp_driver_honk(sp_fleet *fleet, sp_entity entity, double dt);

/// Takes the TrafficDriver away, short of any Destination.
void sp_driver_give_up(sp_fleet *fleet, sp_entity entity);

/// The same, and an ambient chauffeur gets out.
void sp_driver_abandon(sp_fleet *fleet, sp_entity entity);

// lookout.c

/// Tells the flow of people, of vehicles that are not its own, of things on the road, and of sirens.
void sp_lookout_update(sp_fleet *fleet);

/// The flow's `is_clear`; its context is the world.
bool sp_lookout_is_clear(const void *context, const sp_oblong *oblong);
