// Crashes, and what follows: a driver stands and honks, then makes for a lane, and in the end gives up and walks.
#include "game/traffic/fleet.h"

#include <sprawl/vehicle.h>

#include "game/character/character.h"
#include "game/common/ambient.h"
#include "game/common/seat.h"
#include "game/sound/sound.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"

#define LEAST_JOLT 0.5 // m/s; a contact that changes its speed less is no crash.
#define SHAKEN_SECONDS 3.0
#define PATIENCE_SECONDS 45.0

#define LANE_SEARCH 40.0 // m

/// It takes up a lane that it is this near to, and this nearly along.
#define JOINING_OFFSET 3.2 // m
#define JOINING_ANGLE 0.55 // rad

#define SHUNTING_SPEED 2.5 // m/s

static sp_traffic_driver *driver_of(sp_world *world, sp_entity entity)
{
    return sp_modify(world, entity, &sp_traffic_driver_component);
}

void sp_driver_leave_flow(sp_fleet *fleet, sp_entity entity, sp_driver_state state)
{
    sp_car *car = sp_fleet_car_of(fleet, entity);
    if (car) {
        sp_fleet_remove(fleet, car, SP_LIFT_STRANDED);
    }
    sp_riding_end(fleet->world, entity);
    sp_traffic_driver *driver = driver_of(fleet->world, entity);
    driver->state = driver->state == SP_DRIVER_DRIVING ? state : driver->state;
    driver->holdup = SP_HELD_BY_NOTHING;
}

static void take_blow(sp_fleet *fleet, sp_id own, sp_id other, const sp_contact *contact)
{
    sp_world *world = fleet->world;
    sp_entity entity = sp_node_find(world, own);
    sp_traffic_driver *driver = driver_of(world, entity);
    if (!driver || driver->state != SP_DRIVER_DRIVING) {
        return;
    }
    const sp_rigid_body *body = sp_get(world, entity, &sp_rigid_body_component);
    bool hit_someone = sp_has(world, sp_node_find(world, other), &sp_character_component) &&
                       sp_vec3_length(body->velocity) > SHUNTING_SPEED;
    if (hit_someone || (contact->impulse > LEAST_JOLT * body->mass && fabs(contact->normal.y) < 0.7)) {
        driver->horn_seconds = 1.6;
        driver->state_seconds = 0;
        fleet->totals.crashes++;
        sp_driver_leave_flow(fleet, entity, SP_DRIVER_SHAKEN);
    }
}

void sp_mishaps_take_contacts(sp_fleet *fleet, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(fleet->world, &sp_contact_event, tick->events);
    for (const sp_contact *contact; (contact = sp_event_next(&reader)) != NULL;) {
        take_blow(fleet, contact->first, contact->second, contact);
        take_blow(fleet, contact->second, contact->first, contact);
    }
}

static bool has_cause_to_honk(const sp_car *car, double dt)
{
    bool is_blocked = car->holdup == SP_HELD_BY_OBSTACLE || car->holdup == SP_HELD_BY_PERSON;
    double patience = car->holdup == SP_HELD_BY_PERSON ? 11 : 1;
    bool is_fed_up = car->stood_seconds > patience && fmod(car->stood_seconds - patience, 9) < dt;
    return is_blocked && (is_fed_up || (car->acceleration < -6 && car->speed > 5));
}

void sp_driver_honk(sp_fleet *fleet, sp_entity entity, double dt)
{
    sp_traffic_driver *driver = driver_of(fleet->world, entity);
    const sp_car *car = sp_fleet_car_of(fleet, entity);
    if (car && driver->horn_seconds == 0 && has_cause_to_honk(car, dt)) {
        driver->horn_seconds = 0.5;
    }
    if (driver->horn_seconds > 0) {
        driver->horn_seconds = fmax(driver->horn_seconds - dt, 0);
        sp_vehicle_sound *sound = sp_add(fleet->world, entity, &sp_vehicle_sound_component, NULL);
        sound->horn = driver->horn_seconds > 0;
    }
}

void sp_driver_give_up(sp_fleet *fleet, sp_entity entity)
{
    sp_world *world = fleet->world;
    if (driver_of(world, entity)->has_destination) {
        sp_event_emit(world, &sp_traffic_arrived_event, &(sp_traffic_arrival){sp_node_id(world, entity), true});
    }
    sp_remove(world, entity, &sp_traffic_driver_component);
}

/// A place on a lane, and how a vehicle lies to it.
typedef struct approach {
    uint32_t lane;
    double along;
    double offset, angle; ///< The first is above 0 to the lane's right.
    double cost;
} approach;

static approach measure_approach(const sp_flow *flow, uint32_t number, const sp_oblong *body)
{
    const sp_lane *lane = sp_flow_lane(flow, number);
    sp_nearest nearest = sp_line_nearest(&lane->line, sp_on_plan(body->centre));
    sp_oblong there = sp_lane_oblong(lane, nearest.along, 0, 0);
    sp_vec3 gap = sp_vec3_sub(body->centre, there.centre);
    approach a = {number, nearest.along, sp_vec2_cross(there.forward, sp_on_plan(gap))};
    a.angle = acos(sp_clamp(sp_vec2_dot(there.forward, body->forward), -1, 1));
    bool is_abreast = fabs(sp_vec2_dot(there.forward, sp_on_plan(gap))) < 1;
    a.cost = nearest.distance + 4 * a.angle + 1.5 * (int)lane->prospect + (is_abreast ? 0 : 10);
    a.cost = fabs(gap.y) < SP_HEADROOM + nearest.distance / 5 && lane->speed_limit > 0 ? a.cost : INFINITY;
    a.offset = is_abreast ? a.offset : nearest.distance + JOINING_OFFSET;
    return a;
}

static approach find_approach(sp_flow *flow, const sp_oblong *body, double reach)
{
    approach best = {.cost = INFINITY};
    sp_network_find(&flow->network, body->centre, reach, &flow->found);
    SP_EACH (const uint32_t, number, &flow->found) {
        approach a = measure_approach(flow, *number, body);
        best = a.cost < best.cost ? a : best;
    }
    return best;
}

static void join(sp_fleet *fleet, sp_entity entity, const approach *a, const sp_oblong *body, double speed)
{
    sp_car *car = sp_fleet_add(fleet, a->lane, a->along, speed);
    car->half_length = (float)body->half_length;
    car->half_width = (float)body->half_width;
    car->has_body = true;
    sp_member_of(fleet, car)->entity = entity;
    if (fabs(a->offset) > 0.2) {
        sp_car_ease_in(&fleet->flow, car, a->offset);
    }
    sp_traffic_driver *driver = driver_of(fleet->world, entity);
    driver->car = sp_car_number(&fleet->flow, car);
    driver->state = SP_DRIVER_DRIVING;
    driver->state_seconds = 0;
    driver->is_reversing = false;
}

/// To and fro, as in a three-point turn.
static void shunt(sp_fleet *fleet, sp_entity entity, sp_vec3 target, const sp_oblong *body, double speed, double dt)
{
    sp_world *world = fleet->world;
    sp_traffic_driver *driver = driver_of(world, entity);
    sp_vec2 towards = sp_vec2_towards(sp_on_plan(body->centre), sp_on_plan(target));
    double bearing = atan2(-sp_vec2_cross(body->forward, towards), sp_vec2_dot(body->forward, towards));
    double sign = driver->is_reversing ? -1 : 1;
    bool is_blocked = sp_driving_is_obstructed(world, entity, body, sign, 0);
    driver->stalled_seconds += fabs(speed) < SP_CRAWL ? dt : driver->is_reversing ? dt / 2 : 0;
    if (driver->stalled_seconds > 1.5) {
        driver->is_reversing = !driver->is_reversing;
        driver->stalled_seconds = 0;
    }
    double wanted = is_blocked ? 0 : sign * SHUNTING_SPEED;
    sp_driving_press(world, entity, speed, is_blocked ? -6 * sign : 2 * (wanted - speed), sign < 0);
    sp_vehicle_set_steering(world, entity, 1.5 * sign * bearing, NULL);
}

void sp_driver_abandon(sp_fleet *fleet, sp_entity entity)
{
    sp_entity chauffeur = sp_seat_occupant(fleet->world, entity, SP_DRIVER_SEAT);
    if (sp_has(fleet->world, chauffeur, &sp_ambient_component)) {
        sp_vehicle_leave(fleet->world, chauffeur);
    }
    sp_driver_give_up(fleet, entity);
}

static void make_for_lane(sp_fleet *fleet, sp_entity entity, double speed, double dt)
{
    sp_flow *flow = &fleet->flow;
    sp_oblong body = sp_vehicle_oblong(fleet->world, entity);
    approach a = find_approach(flow, &body, JOINING_OFFSET);
    bool is_lined_up = isfinite(a.cost) && fabs(a.offset) < JOINING_OFFSET && a.angle < JOINING_ANGLE;
    if (is_lined_up && !sp_flow_is_busy_at(flow, a.lane, a.along, speed)) {
        join(fleet, entity, &a, &body, speed);
        return;
    }
    a = is_lined_up ? a : find_approach(flow, &body, LANE_SEARCH);
    if (is_lined_up || !isfinite(a.cost)) {
        sp_driving_press(fleet->world, entity, speed, -5, false);
    } else {
        shunt(fleet, entity, sp_lane_point(sp_flow_lane(flow, a.lane), a.along + SP_QUEUE_SPACE), &body, speed, dt);
    }
}

void sp_driver_recover(sp_fleet *fleet, sp_entity entity, double dt)
{
    sp_world *world = fleet->world;
    sp_driver_leave_flow(fleet, entity, SP_DRIVER_JOINING);
    sp_traffic_driver *driver = driver_of(world, entity);
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    double speed = vehicle->speed_kmh / 3.6;
    bool is_finished = vehicle->damage >= 1 || vehicle->is_flipped;
    driver->state_seconds += sp_has(world, entity, &sp_dormant_component) ? 0 : dt;
    if (driver->state_seconds > (is_finished ? SHAKEN_SECONDS : PATIENCE_SECONDS)) {
        sp_driver_abandon(fleet, entity);
    } else if (is_finished || (driver->state == SP_DRIVER_SHAKEN && driver->state_seconds < SHAKEN_SECONDS)) {
        sp_driving_press(world, entity, speed, -SP_HARDEST_BRAKING, false);
    } else if (driver->state == SP_DRIVER_TURNING) {
        sp_turning_continue(fleet, entity, speed, dt);
    } else {
        driver->state = SP_DRIVER_JOINING;
        make_for_lane(fleet, entity, speed, dt);
    }
}
