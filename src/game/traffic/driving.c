// A car near the player is a body like any other, and its driver has only the pedals and the wheel.
#include "game/traffic/fleet.h"

#include <sprawl/vehicle.h>

#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/transform.h"

/// A body that is this far from its way, or turned this far from it, has lost it.
#define FURTHEST_ASTRAY 1.8 // m
#define WIDEST_ASTRAY 1.0   // rad

/// It steers for the point that is this far ahead, and further with speed.
#define LEAST_LOOK 2.2 // m
#define LOOK_SECONDS 0.3

#define COASTING_LOSS 0.05 // m/s²; what the air and the tyres take.
#define USUAL_GEARING 0.85 // The share of MaxEngineForce that town speeds leave.

sp_oblong sp_vehicle_oblong(const sp_world *world, sp_entity entity)
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_chassis chassis;
    if (!sp_vehicle_chassis(world, entity, &chassis)) {
        return (sp_oblong){pose.position, {0, 1}};
    }
    sp_vec3 footing = sp_vec3_add(pose.position, sp_quat_rotate(pose.rotation, sp_vehicle_footing(world, entity)));
    sp_vec2 forward = sp_vec2_normalize(sp_on_plan(sp_quat_rotate(pose.rotation, (sp_vec3){0, 0, 1})));
    return (sp_oblong){footing, forward, chassis.box.half_size.z, chassis.box.half_size.x};
}

bool sp_driving_measure(sp_fleet *fleet, sp_car *car)
{
    sp_world *world = fleet->world;
    const sp_member *member = sp_member_of(fleet, car);
    const sp_traffic_driver *driver = sp_get(world, member->entity, &sp_traffic_driver_component);
    const sp_vehicle *vehicle = sp_get(world, member->entity, &sp_vehicle_component);
    if (driver->state != SP_DRIVER_DRIVING || vehicle->damage >= 1) {
        return false;
    }
    if (driver->is_riding) { // Only a script can have moved it.
        return sp_vec3_distance(sp_transform_world_position(world, member->entity), member->shown_at) < 0.01;
    }
    sp_oblong body = sp_vehicle_oblong(world, member->entity);
    sp_vec3 point = sp_car_point(&fleet->flow, car, 0);
    sp_vec2 way = sp_on_plan(sp_vec3_sub(sp_car_point(&fleet->flow, car, 0.5), sp_car_point(&fleet->flow, car, -0.5)));
    sp_vec2 gap = sp_on_plan(sp_vec3_sub(body.centre, point));
    double leeway = FURTHEST_ASTRAY + fabs(car->speed) * SP_MOST_TIME_SCALE * SP_TICK_SECONDS;
    if (sp_vec2_length(gap) > leeway || fabs(body.centre.y - point.y) > SP_HEADROOM + 1 ||
        sp_vec2_dot(sp_vec2_normalize(way), body.forward) < cos(WIDEST_ASTRAY)) {
        return false;
    }
    car->speed = vehicle->speed_kmh / 3.6;
    sp_car_advance(&fleet->flow, car, sp_vec2_dot(gap, way) / fmax(sp_vec2_dot(way, way), 1));
    return true;
}

/// Pure pursuit: the circle about a point abreast of the rear axle that passes through both its middle and the point.
double sp_driving_aim(const sp_world *world, sp_entity entity, sp_vec3 point)
{
    sp_chassis chassis;
    sp_vehicle_chassis(world, entity, &chassis);
    double front = -INFINITY;
    double rear = INFINITY;
    for (size_t i = 0; i < chassis.wheel_count; i++) {
        front = sp_greater(front, chassis.wheels[i].connection_point.z);
        rear = sp_lesser(rear, chassis.wheels[i].connection_point.z);
    }
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_vec3 own = sp_quat_rotate(sp_quat_inverse(pose.rotation), sp_vec3_sub(point, pose.position));
    double left = own.x - chassis.box.offset.x;
    double ahead = own.z - rear;
    double middle = chassis.box.offset.z - rear;
    return atan2(2 * left * (front - rear), sp_greater(ahead * ahead + left * left - middle * middle, 0.1));
}

void sp_driving_press(sp_world *world, sp_entity entity, double speed, double acceleration, bool backwards)
{
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    const sp_rigid_body *body = sp_get(world, entity, &sp_rigid_body_component);
    double sign = backwards ? -1 : 1;
    double climb = sp_quat_rotate(sp_transform_world_pose(world, entity).rotation, (sp_vec3){0, 0, sign}).y;
    double force = body->mass * (sign * acceleration + 9.81 * climb + COASTING_LOSS);
    bool holds = sign * speed < SP_CRAWL && (sign * acceleration < 0.05 || sign * speed < -SP_CRAWL);
    double push = holds ? 0 : sp_clamp(force / fmax(USUAL_GEARING * vehicle->max_engine_force, 1), 0, 1);
    sp_vehicle_set_throttle(world, entity, sign * push, NULL);
    sp_vehicle_set_brake(world, entity, holds ? 0.6 : -force / fmax(vehicle->max_brake_force, 1), NULL);
}

bool sp_driving_is_obstructed(const sp_world *world, sp_entity entity, const sp_oblong *body, double sign, double right)
{
    sp_vec3 way = sp_at_height(sp_vec2_scale(body->forward, sign), 0);
    sp_vec3 from = sp_vec3_add(body->centre, sp_at_height(sp_vec2_scale(sp_vec2_right(body->forward), right), 0.8));
    sp_shape probe = {SP_SHAPE_SPHERE, {0.5, 0.5, 0.5}};
    sp_hit hit;
    return sp_physics_sweep(world, probe, from, sp_vec3_add_scaled(from, way, body->half_length + 0.7),
                            sp_physics_filter_of(world, entity), &hit);
}

void sp_driving_control(sp_fleet *fleet, const sp_car *car)
{
    sp_world *world = fleet->world;
    sp_entity entity = sp_member_of(fleet, car)->entity;
    bool backs = car->manoeuvre == SP_BACKING;
    sp_driving_press(world, entity, car->speed, car->acceleration, backs);
    if (backs) {
        sp_vehicle_set_steering(world, entity, 0, NULL);
    } else if (car->stood_seconds < 1 || car->acceleration > 0) { // Left alone, a standing car falls asleep.
        sp_vec3 target = sp_car_point(&fleet->flow, car, LEAST_LOOK + LOOK_SECONDS * fabs(car->speed));
        sp_vehicle_set_steering(world, entity, sp_driving_aim(world, entity, target), NULL);
    }
}
