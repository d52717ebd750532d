// The vehicles' tick: from a driver's intent to the forces on the body.
#include "game/vehicle/tyres.h"

#include "ecs/changes.h"
#include "scene/node.h"
#include "scene/transform.h"

#define STEER_SECONDS 0.28 // From straight ahead to as far as the speed allows. It comes back twice as fast.
#define SLIDING_SPEED 5.0  // m/s
#define DRAG_PER_AREA 0.2  // N per (m/s)², for each m² of its front.
#define LEAST_LENGTH 0.1   // m

typedef struct fleet {
    sp_change_cursor vehicles, intents;
    sp_entities moving; ///< The vehicles that are awake in this tick.
} fleet;

static void deinit_fleet(void *resource)
{
    sp_array_deinit(&((fleet *)resource)->moving);
}

static const sp_resource fleet_resource = {.type = {.size = sizeof(fleet)}, .deinit = deinit_fleet};

/// The angle that asks the front tyres for about all of their grip at this speed.
static double steering_limit(const sp_drive *d)
{
    double front = -INFINITY;
    double back = INFINITY;
    double grip = 0;
    for (size_t i = 0; i < d->chassis.wheel_count; i++) {
        const sp_wheel *wheel = &d->chassis.wheels[i];
        front = sp_max(front, wheel->connection_point.z);
        back = sp_min(back, wheel->connection_point.z);
        grip = wheel->is_front ? sp_max(grip, wheel->friction_slip) : grip;
    }
    double tightest = atan2((front - back) * grip * 9.81, d->speed * d->speed);
    // Steering into a slide needs as much more as the tail has swung out.
    double slide = atan2(-sp_vec3_dot(d->motion.velocity, d->left) * copysign(1, d->intent->steer), d->speed);
    bool catches_slide = d->speed > SLIDING_SPEED && slide > 0;
    return sp_min(d->vehicle->max_steering, tightest + 0.02 + (catches_slide ? slide : 0));
}

/// Returns whether the wheel is still turning.
static bool steer(const sp_drive *d)
{
    double now = d->vehicle->steering_angle;
    if (d->intent->direct) {
        double lock = d->vehicle->max_steering;
        d->vehicle->steering_angle = sp_bound(d->intent->steer_angle, -lock, lock);
        return d->vehicle->steering_angle != now;
    }
    double limit = steering_limit(d);
    double wanted = 0 - d->intent->steer * limit;
    double rate = sp_max(limit, fabs(now)) / STEER_SECONDS * ((wanted - now) * now < 0 ? 2 : 1);
    d->vehicle->steering_angle = fabs(wanted - now) < 1e-6 ? wanted : sp_approach(now, wanted, rate * d->dt);
    return fabs(d->vehicle->steering_angle - now) > 1e-6;
}

static void push_air(const sp_drive *d)
{
    sp_vec3 half = d->chassis.box.half_size;
    double drag = DRAG_PER_AREA * 4 * half.x * half.y * sp_vec3_length(d->motion.velocity);
    double stopping = 1 / (d->motion.inverse_mass * d->dt);
    sp_physics_push(d->world, d->entity, sp_vec3_scale(d->motion.velocity, -sp_min(drag, stopping / 2)));
}

/// False if the entity is no vehicle that can move. It fills `d` piece by piece, since most of its wheels go unused.
static bool begin_drive(sp_world *world, sp_entity entity, double dt, sp_drive *d)
{
    d->vehicle = sp_modify(world, entity, &sp_vehicle_component);
    d->intent = d->vehicle ? sp_get(world, entity, &sp_drive_intent_component) : NULL;
    const sp_rigid_body *body = d->intent ? sp_get(world, entity, &sp_rigid_body_component) : NULL;
    if (!body || !sp_physics_motion(world, entity, &d->motion) || d->motion.inverse_mass == 0) {
        return false;
    }
    sp_controls_follow_fields(world, entity, d->vehicle);
    d->world = world;
    d->entity = entity;
    d->pose = sp_transform_world_pose(world, entity);
    d->left = sp_quat_rotate(d->pose.rotation, (sp_vec3){1, 0, 0});
    d->up = sp_quat_rotate(d->pose.rotation, SP_UP);
    d->forward = sp_vec3_cross(d->left, d->up);
    d->gravity_y = body->use_gravity ? sp_physics_settings_of(world)->gravity_y : 0;
    d->dt = dt;
    sp_chassis_measure(world, entity, d->vehicle, d->pose.scale, &d->chassis);
    if (d->vehicle->wheel_states.count != d->chassis.wheel_count) {
        sp_array_resize(&d->vehicle->wheel_states, d->chassis.wheel_count);
    }
    return true;
}

/// A tick is too long for the wheels of a speck. It waits where it is, so that Scale can hide a vehicle and bring it
/// back.
static void hold_still(const sp_drive *d)
{
    sp_rigid_body *body = sp_modify(d->world, d->entity, &sp_rigid_body_component);
    body->velocity = body->angular_velocity = (sp_vec3){0, 0, 0};
    sp_vec3 lift = {0, -d->gravity_y / d->motion.inverse_mass, 0};
    sp_physics_support(d->world, d->entity, lift, (sp_vec3){0, 0, 0});
}

/// Returns whether the entity is a vehicle that can move.
static bool drive_vehicle(sp_world *world, sp_entity entity, double dt)
{
    sp_drive d;
    if (!begin_drive(world, entity, dt, &d)) {
        return false;
    }
    if (2 * d.chassis.box.half_size.z < LEAST_LENGTH) {
        hold_still(&d);
        return true;
    }
    sp_tyre tyres[SP_MAX_WHEELS];
    d.grounded = sp_wheels_find_road(&d, tyres);
    sp_vec3 road_velocity = d.grounded > 0 ? tyres[0].road.velocity : (sp_vec3){0, 0, 0};
    d.speed = sp_vec3_dot(sp_vec3_sub(d.motion.velocity, road_velocity), d.forward);

    sp_vehicle *vehicle = d.vehicle;
    sp_engine_run(&d);
    if (steer(&d) || vehicle->engine_force != 0) {
        sp_physics_wake(world, entity);
    }
    sp_wheels_push(&d, tyres);
    push_air(&d);
    sp_righting_run(&d);
    vehicle->reported = (sp_vehicle_effort){vehicle->engine_force, vehicle->brake_force, vehicle->steering_angle};
    vehicle->has_reported = true;
    return true;
}

static void wake_changed(sp_world *world, const sp_component *component, sp_change_cursor *cursor)
{
    for (sp_entity entity; sp_changes_next(world, component, cursor, &entity);) {
        sp_physics_wake(world, entity);
    }
}

void sp_vehicle_pre_step(sp_world *world, const sp_tick *tick)
{
    fleet *all = sp_resource_modify(world, &fleet_resource);
    wake_changed(world, &sp_vehicle_component, &all->vehicles);
    wake_changed(world, &sp_drive_intent_component, &all->intents);
    if (tick->dt <= 0) {
        return;
    }
    // One that has fallen asleep or been made kinematic is not measured again.
    SP_EACH (sp_entity, entity, &all->moving) {
        sp_vehicle *vehicle = sp_modify(world, *entity, &sp_vehicle_component);
        if (vehicle) {
            vehicle->speed_kmh = 0;
        }
    }
    all->moving.count = 0;
    for (size_t i = 0; i < sp_physics_awake_count(world); i++) {
        sp_entity entity = sp_physics_awake_entity(world, i);
        if (drive_vehicle(world, entity, tick->dt)) {
            sp_array_push(&all->moving, entity);
        }
    }
}

void sp_vehicle_post_step(sp_world *world, const sp_tick *tick)
{
    fleet *all = sp_resource_modify(world, &fleet_resource);
    SP_EACH (sp_entity, entity, &all->moving) {
        sp_vehicle *vehicle = sp_modify(world, *entity, &sp_vehicle_component);
        const sp_rigid_body *body = sp_get(world, *entity, &sp_rigid_body_component);
        if (vehicle && body) {
            sp_vec3 forward = sp_quat_rotate(sp_transform_world_pose(world, *entity).rotation, (sp_vec3){0, 0, 1});
            vehicle->speed_kmh = 3.6 * sp_vec3_dot(body->velocity, forward);
        }
    }
    sp_damage_take(world, tick);
    // Nothing else writes vehicles between the two steps, and these writes must not keep them awake.
    sp_changes_skip(world, &sp_vehicle_component, &all->vehicles);
}
