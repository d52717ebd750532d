// Cars that are going somewhere: a resident's lift, or a driver with a Destination.
#include "game/traffic/fleet.h"

#include "ecs/query.h"
#include "game/common/seat.h"
#include "game/vehicle/vehicle.h"
#include "scene/transform.h"
#include "stream/stream.h"

#define PICKUP_REACH 50.0 // m
#define DROP_OFF_SECONDS 3.0

/// Lifts may take the traffic this far beyond what the hour asks for; other cars then go.
#define LIFT_ALLOWANCE 1.15

void sp_lift_end(sp_fleet *fleet, const sp_car *car, sp_lift_outcome outcome)
{
    sp_member *member = sp_member_of(fleet, car);
    if (member->rider != 0) {
        sp_lift lift = {member->rider, sp_car_point(&fleet->flow, car, 0), member->destination, outcome};
        sp_event_emit(fleet->world, &sp_lift_ended_event, &lift);
        member->rider = 0;
    }
}

static sp_car *spawn_near(sp_fleet *fleet, sp_vec3 point)
{
    sp_numbers lanes = {0};
    sp_network_find(&fleet->flow.network, point, PICKUP_REACH / 2, &lanes);
    sp_car *car = NULL;
    for (size_t i = 0; i < lanes.count && !car; i++) {
        const sp_lane *lane = sp_flow_lane(&fleet->flow, lanes.items[i]);
        sp_nearest nearest = sp_line_nearest(&lane->line, sp_on_plan(point));
        if (!lane->is_turn && lane->prospect == SP_LEADS_ON && nearest.distance < PICKUP_REACH) {
            car = sp_supply_try(fleet, lanes.items[i], nearest.along);
        }
    }
    sp_array_deinit(&lanes);
    return car;
}

void sp_lifts_take_requests(sp_fleet *fleet, const sp_tick *tick)
{
    sp_event_reader reader = sp_events_read(fleet->world, &sp_lift_request_event, tick->events);
    for (const sp_lift *request; (request = sp_event_next(&reader)) != NULL;) {
        sp_lift lift = *request;
        bool has_room = (double)sp_flow_car_count(&fleet->flow) < LIFT_ALLOWANCE * fleet->totals.wanted;
        sp_car *car = has_room ? spawn_near(fleet, lift.from) : NULL;
        if (car && sp_car_head_for(&fleet->flow, car, lift.to)) {
            sp_member_of(fleet, car)->rider = lift.rider;
            sp_member_of(fleet, car)->destination = lift.to;
        } else {
            lift.outcome = SP_LIFT_REFUSED;
            sp_event_emit(fleet->world, &sp_lift_ended_event, &lift);
        }
    }
}

bool sp_traffic_find_rider(const sp_world *world, int rider, sp_vec3 *position, sp_entity *car)
{
    const sp_fleet *fleet = sp_fleet_of(world);
    for (size_t i = 0; fleet && rider != 0 && i < fleet->members.count; i++) {
        if (fleet->members.items[i].rider == rider) {
            *position = sp_car_point(&fleet->flow, &fleet->flow.cars.items[i], 0);
            *car = fleet->members.items[i].entity;
            return true;
        }
    }
    return false;
}

/// False if there is no way there.
static bool take_orders(sp_fleet *fleet, sp_car *car, const sp_traffic_driver *driver)
{
    sp_member *member = sp_member_of(fleet, car);
    if (driver->has_destination == member->has_destination &&
        (!driver->has_destination || sp_vec3_equal(driver->destination, member->destination))) {
        return true;
    }
    sp_lift_end(fleet, car, SP_LIFT_STRANDED);
    sp_car_drop_goal(car);
    member->has_destination = driver->has_destination;
    member->destination = driver->destination;
    member->arrived_seconds = 0;
    return !driver->has_destination || sp_car_head_for(&fleet->flow, car, driver->destination);
}

bool sp_journey_follow(sp_fleet *fleet, sp_car *car, double dt)
{
    sp_world *world = fleet->world;
    sp_member *member = sp_member_of(fleet, car);
    sp_entity entity = member->entity;
    const sp_traffic_driver *driver = sp_get(world, entity, &sp_traffic_driver_component);
    if (driver && !take_orders(fleet, car, driver)) {
        sp_driver_give_up(fleet, entity);
        return false;
    }
    if (!car->goal || car->stood_seconds < 0.3 || sp_car_distance_to_goal(&fleet->flow, car) > SP_QUEUE_SPACE + 1) {
        return true;
    }
    if (driver && driver->has_destination) {
        sp_event_emit(world, &sp_traffic_arrived_event, &(sp_traffic_arrival){sp_node_id(world, entity)});
        sp_remove(world, entity, &sp_traffic_driver_component);
        return false;
    }
    sp_lift_end(fleet, car, SP_LIFT_ARRIVED);
    member->arrived_seconds += dt;
    if (member->arrived_seconds > DROP_OFF_SECONDS) {
        sp_car_drop_goal(car);
    }
    return true;
}

static bool has_destination(const sp_world *world, sp_entity vehicle)
{
    const sp_traffic_driver *driver = sp_get(world, vehicle, &sp_traffic_driver_component);
    return driver && driver->has_destination;
}

void sp_traffic_hold_travellers(sp_world *world)
{
    for (sp_query q = SP_QUERY(world, &sp_traffic_driver_component); sp_query_next(&q);) {
        if (((const sp_traffic_driver *)q.items[0])->has_destination) {
            sp_stream_hold(world, q.entity);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_seated_component); sp_query_next(&q);) {
        if (has_destination(world, sp_seat_vehicle_of(world, q.entity))) {
            sp_stream_hold(world, q.entity);
        }
    }
}

bool sp_traffic_drive_to(sp_world *world, sp_entity vehicle, sp_vec3 destination, sp_error *err)
{
    if (!sp_has(world, vehicle, &sp_vehicle_component)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "the entity has no Vehicle");
    }
    if (!(sp_vec3_length(destination) <= SP_WORLD_LIMIT)) {
        return sp_fail(err, SP_ERR_RANGE, "the destination must be within %g m of the origin", SP_WORLD_LIMIT);
    }
    sp_traffic_driver *driver = sp_add(world, vehicle, &sp_traffic_driver_component, NULL);
    driver->has_destination = true;
    driver->destination = destination;
    return true;
}
