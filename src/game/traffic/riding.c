// A car that is too far off to need physics is carried along its lane, and only looks as if it drove.
#include "game/traffic/fleet.h"

#include <sprawl/vehicle.h>

#include "game/common/heading.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/transform.h"

#define BLEND_SECONDS 1.5

/// Beyond this, nobody sees a wheel turn, in metres.
#define MIMING_DISTANCE 120.0

/// How far above or below a placed waypoint the ground may be, in metres.
#define GROUND_REACH 2.5

/// A user's waypoints seldom lie right on the ground.
static sp_vec3 ground_at(const sp_fleet *fleet, const sp_car *car, double ahead)
{
    const sp_filter fixed = {.ignore_kinds = SP_BODY_MOVABLE};
    sp_vec3 point = sp_car_point(&fleet->flow, car, ahead);
    sp_hit hit;
    if (sp_flow_lane(&fleet->flow, car->legs[0])->is_placed &&
        sp_physics_ray(fleet->world, sp_vec3_add_scaled(point, SP_UP, GROUND_REACH / 2),
                       sp_vec3_add_scaled(point, SP_UP, -GROUND_REACH), fixed, &hit)) {
        return hit.point;
    }
    return point;
}

/// Where its entity has to be for its wheels to rest on the lane.
static sp_pose pose_on_lane(const sp_fleet *fleet, const sp_car *car, sp_entity entity)
{
    sp_vec3 middle = ground_at(fleet, car, 0);
    sp_vec3 way = sp_vec3_sub(middle, ground_at(fleet, car, -SP_TRAIL));
    double pitch = atan2(way.y, sp_vec2_length(sp_on_plan(way)));
    sp_pose pose = {.rotation = sp_quat_from_euler((sp_vec3){-pitch, sp_yaw_of(sp_on_plan(way)), 0})};
    pose.position = sp_vec3_sub(middle, sp_quat_rotate(pose.rotation, sp_vehicle_footing(fleet->world, entity)));
    return pose;
}

void sp_riding_begin(sp_fleet *fleet, sp_car *car)
{
    sp_world *world = fleet->world;
    sp_member *member = sp_member_of(fleet, car);
    sp_pose now = sp_transform_world_pose(world, member->entity);
    sp_pose ideal = pose_on_lane(fleet, car, member->entity);
    member->misfit = sp_vec3_sub(now.position, ideal.position);
    member->misfit_turn = sp_quat_mul(now.rotation, sp_quat_inverse(ideal.rotation));
    member->misfit_share = 1;
    ((sp_traffic_driver *)sp_modify(world, member->entity, &sp_traffic_driver_component))->is_riding = true;
    ((sp_rigid_body *)sp_modify(world, member->entity, &sp_rigid_body_component))->is_kinematic = true;
}

void sp_riding_end(sp_world *world, sp_entity entity)
{
    sp_traffic_driver *driver = sp_modify(world, entity, &sp_traffic_driver_component);
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    sp_rigid_body *body = driver->is_riding ? sp_modify(world, entity, &sp_rigid_body_component) : NULL;
    driver->is_riding = false;
    if (body && vehicle) {
        sp_vec3 forward = sp_quat_rotate(sp_transform_world_pose(world, entity).rotation, (sp_vec3){0, 0, 1});
        body->is_kinematic = false;
        body->velocity = sp_vec3_scale(forward, vehicle->speed_kmh / 3.6);
        body->angular_velocity = (sp_vec3){0, vehicle->speed_kmh / 3.6 * tan(vehicle->steering_angle) / SP_TRAIL, 0};
    }
}

static void mime(sp_fleet *fleet, const sp_car *car, sp_entity entity, sp_vec3 position, double dt)
{
    sp_world *world = fleet->world;
    const sp_vehicle *vehicle = sp_get(world, entity, &sp_vehicle_component);
    bool brakes = car->acceleration < -0.5 || car->speed < SP_CRAWL;
    bool is_near = sp_fleet_distance(fleet, position) <
                   fmax(MIMING_DISTANCE, sp_traffic_settings_of(world)->physical_distance + 20);
    bool has_changed = brakes != (vehicle->brake_force > 0) || fabs(vehicle->speed_kmh - 3.6 * car->speed) > 2;
    if (dt > 0 && !has_changed && (!is_near || car->speed == 0)) {
        return;
    }
    sp_vehicle_set_throttle(world, entity, brakes ? 0 : sp_clamp(0.15 + car->acceleration / 4, 0, 1), NULL);
    sp_vehicle_set_brake(world, entity, brakes ? 0.3 : 0, NULL);
    sp_vehicle_set_steering(world, entity, sp_driving_aim(world, entity, sp_car_point(&fleet->flow, car, SP_TRAIL)),
                            NULL);
    sp_vehicle_mime(world, entity, car->speed, dt);
}

void sp_riding_show(sp_fleet *fleet, sp_car *car, double dt)
{
    sp_member *member = sp_member_of(fleet, car);
    if (dt > 0 && car->speed == 0 && member->misfit_share == 0 && car->stood_seconds > 0.5) {
        return;
    }
    sp_pose pose = pose_on_lane(fleet, car, member->entity);
    if (member->misfit_share > 0) {
        member->misfit_share = fmax(member->misfit_share - dt / BLEND_SECONDS, 0);
        double share = sp_ease_between(member->misfit_share, 0, 1);
        pose.position = sp_vec3_add_scaled(pose.position, member->misfit, share);
        pose.rotation = sp_quat_mul(sp_quat_slerp(SP_QUAT_IDENTITY, member->misfit_turn, share), pose.rotation);
    }
    sp_transform_set_world_position(fleet->world, member->entity, pose.position);
    sp_transform_set_world_rotation(fleet->world, member->entity, sp_quat_normalize(pose.rotation));
    member->shown_at = sp_transform_world_position(fleet->world, member->entity);
    mime(fleet, car, member->entity, pose.position, dt);
}
