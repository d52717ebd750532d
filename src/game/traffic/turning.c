// Turning back before a blocked road: forwards and backwards on full lock, as often as its width asks.
#include "game/traffic/fleet.h"

#include <sprawl/vehicle.h>

#include "ecs/query.h"
#include "game/common/ambient.h"
#include "game/vehicle/vehicle.h"
#include "scene/transform.h"

#define TURNING_SPEED 2.0  // m/s
#define ROUND_ENOUGH 0.45  // rad
#define GEAR_SECONDS 0.3   // It stands this long before it goes the other way.
#define STALL_SECONDS 2.0  // The same, if it does not know what holds it.
#define FURTHEST_REACH 2.0 // m; of its bumper, from the middle of a lane.
#define ELBOW_ROOM 20.0    // m, from any other driver who is out of lane.

/// An ambient car that is this many times PhysicalDistance away is not worth its physics, and waits.
#define FURTHEST_AMBIENT 2.5

static bool is_anyone_manoeuvring(const sp_world *world, sp_vec3 position)
{
    for (sp_query q = SP_QUERY(world, &sp_traffic_driver_component); sp_query_next(&q);) {
        if (((const sp_traffic_driver *)q.items[0])->state != SP_DRIVER_DRIVING &&
            sp_vec3_distance(sp_transform_world_position(world, q.entity), position) < ELBOW_ROOM) {
            return true;
        }
    }
    return false;
}

bool sp_turning_begin(sp_fleet *fleet, sp_car *car)
{
    sp_world *world = fleet->world;
    sp_entity entity = sp_member_of(fleet, car)->entity;
    if (car->futile_looks == 0) {
        return false;
    }
    sp_vec3 position = sp_transform_world_position(world, entity);
    if (is_anyone_manoeuvring(world, position)) { // That may be all that blocks the road.
        car->futile_looks = 0;
        return false;
    }
    bool is_far =
        sp_fleet_distance(fleet, position) > FURTHEST_AMBIENT * sp_traffic_settings_of(world)->physical_distance;
    sp_vec2 way;
    if ((is_far && sp_has(world, entity, &sp_ambient_component)) || !sp_car_finds_way_back(&fleet->flow, car, &way)) {
        return false;
    }
    sp_driver_leave_flow(fleet, entity, SP_DRIVER_TURNING);
    sp_traffic_driver *driver = sp_modify(world, entity, &sp_traffic_driver_component);
    driver->way_back = sp_at_height(way, 0);
    driver->stalled_seconds = 0;
    return true;
}

/// Whether it has come to the edge of the road, or to something in the way.
static bool must_stop(sp_fleet *fleet, sp_entity entity, const sp_oblong *body, double sign)
{
    sp_vec3 bumper = sp_vec3_add_scaled(body->centre, sp_at_height(body->forward, 0), sign * body->half_length);
    double side = body->half_width - 0.4;
    return !sp_flow_is_near_a_lane(&fleet->flow, bumper, FURTHEST_REACH) ||
           sp_driving_is_obstructed(fleet->world, entity, body, sign, side) ||
           sp_driving_is_obstructed(fleet->world, entity, body, sign, -side);
}

void sp_turning_continue(sp_fleet *fleet, sp_entity entity, double speed, double dt)
{
    sp_world *world = fleet->world;
    sp_traffic_driver *driver = sp_modify(world, entity, &sp_traffic_driver_component);
    sp_oblong body = sp_vehicle_oblong(world, entity);
    if (!driver->is_reversing && sp_vec2_dot(body.forward, sp_on_plan(driver->way_back)) > cos(ROUND_ENOUGH)) {
        driver->state = SP_DRIVER_JOINING;
        driver->stalled_seconds = 0;
        return;
    }
    double sign = driver->is_reversing ? -1 : 1;
    bool has_backed_enough = driver->is_reversing && sp_vec2_dot(body.forward, sp_on_plan(driver->way_back)) > 0.75;
    bool stops = has_backed_enough || must_stop(fleet, entity, &body, sign);
    driver->stalled_seconds = fabs(speed) < SP_CRAWL ? driver->stalled_seconds + dt : 0;
    if (driver->stalled_seconds > (stops ? GEAR_SECONDS : STALL_SECONDS)) {
        driver->is_reversing = !driver->is_reversing;
        driver->stalled_seconds = 0;
    }
    double lock = ((const sp_vehicle *)sp_get(world, entity, &sp_vehicle_component))->max_steering;
    sp_driving_press(world, entity, speed, stops ? -6 * sign : 2 * (sign * TURNING_SPEED - speed), sign < 0);
    sp_vehicle_set_steering(world, entity, sign * fleet->flow.network.kerb_side * lock, NULL);
}
