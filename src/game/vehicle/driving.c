// From a driver's intent to what each wheel does.
#include "game/vehicle/tyres.h"

#include "ecs/changes.h"
#include "game/common/intent.h"
#include "physics/physics.h"
#include "scene/node.h"
#include "scene/transform.h"

#define STANDSTILL 0.5        // m/s
#define FULL_FORCE_SPEED 20.0 // m/s; above it the engine's power is constant.
#define REVERSE_SPEED 9.0     // m/s
#define REVERSE_FORCE 0.7     // Of the engine's.
#define COASTING 1.1          // How fast it slows with no pedal down, in m/s².
#define HANDBRAKE_FORCE 0.5   // Of the foot brake's.
#define SKID_GRIP 0.35        // Of a locked wheel, sideways.
#define STEER_SECONDS 0.28    // From straight ahead to as far as the speed allows. It comes back twice as fast.
#define DRAG_PER_AREA 0.2     // N per (m/s)², for each m² of its front.

typedef struct fleet {
    sp_change_cursor vehicles, intents;
    sp_entities moving; ///< The vehicles that are awake in this tick.
} fleet;

static void deinit_fleet(void *resource)
{
    sp_array_deinit(&((fleet *)resource)->moving);
}

static const sp_resource fleet_resource = {.type = {.size = sizeof(fleet)}, .deinit = deinit_fleet};

/// One vehicle during one tick.
typedef struct drive {
    sp_entity entity;
    sp_vehicle *vehicle;
    const sp_drive_intent *intent;
    sp_chassis chassis;
    sp_pose pose;
    sp_motion motion;
    double speed; ///< Forwards.
    double dt;
} drive;

static double forward_speed(sp_quat rotation, sp_vec3 velocity)
{
    return sp_vec3_dot(velocity, sp_quat_rotate(rotation, (sp_vec3){0, 0, 1}));
}

static void work_pedals(const drive *d)
{
    const sp_drive_intent *intent = d->intent;
    double push = 0;
    double brake = 0;
    if (intent->throttle > 0 && d->speed < -STANDSTILL) {
        brake = intent->throttle;
    } else if (intent->brake > 0 && (d->speed > STANDSTILL || intent->throttle > 0)) {
        brake = intent->brake;
    } else if (intent->brake > 0) {
        push = -intent->brake * REVERSE_FORCE * sp_clamp(REVERSE_SPEED + d->speed, 0, 1);
    } else if (intent->throttle > 0) {
        push = intent->throttle * FULL_FORCE_SPEED / fmax(d->speed, FULL_FORCE_SPEED);
    } else if (intent->parked) {
        brake = 1;
    }
    d->vehicle->engine_force = push * d->vehicle->max_engine_force;
    d->vehicle->brake_force = brake * d->vehicle->max_brake_force;
}

/// The angle that asks the front tyres for about all of their grip at this speed.
static double steering_limit(const drive *d)
{
    double front = -INFINITY;
    double back = INFINITY;
    double grip = 0;
    for (size_t i = 0; i < d->chassis.wheel_count; i++) {
        const sp_wheel *wheel = &d->chassis.wheels[i];
        front = fmax(front, wheel->connection_point.z);
        back = fmin(back, wheel->connection_point.z);
        grip = wheel->is_front ? fmax(grip, wheel->friction_slip) : grip;
    }
    double tightest = atan2((front - back) * grip * 9.81, d->speed * d->speed);
    return fmin(d->vehicle->max_steering, tightest + 0.02);
}

/// Returns whether the wheel is still turning.
static bool steer(const drive *d)
{
    double limit = steering_limit(d);
    double now = d->vehicle->steering_angle;
    double wanted = 0 - d->intent->steer * limit;
    double rate = fmax(limit, fabs(now)) / STEER_SECONDS * ((wanted - now) * now < 0 ? 2 : 1);
    d->vehicle->steering_angle = fabs(wanted - now) < 1e-6 ? wanted : sp_approach(now, wanted, rate * d->dt);
    return fabs(d->vehicle->steering_angle - now) > 1e-6;
}

/// Casts the wheel's ray and updates its suspension. False if it is in the air.
static bool find_road(const sp_world *world, const drive *d, size_t index, sp_tyre *tyre)
{
    const sp_wheel *wheel = &d->chassis.wheels[index];
    sp_wheel_state *state = &d->vehicle->wheel_states.items[index];
    sp_vec3 up = sp_quat_rotate(d->pose.rotation, SP_UP);
    sp_vec3 top = sp_vec3_add(d->pose.position, sp_quat_rotate(d->pose.rotation, wheel->connection_point));
    double reach = wheel->rest_length + wheel->radius;
    sp_filter filter = {d->entity, SP_BODY_WALKER, 0};
    state->is_grounded = sp_physics_ray(world, top, sp_vec3_add_scaled(top, up, -reach), filter, &tyre->road) &&
                         sp_vec3_dot(tyre->road.normal, up) > 0.3;
    tyre->wheel = wheel;
    tyre->compression = state->is_grounded ? reach * (1 - tyre->road.fraction) : 0;
    state->suspension_length = fmax(wheel->rest_length - tyre->compression, 0);
    return state->is_grounded;
}

static void share_out_forces(const drive *d, size_t rear_count, sp_tyre *tyre)
{
    const sp_vehicle *vehicle = d->vehicle;
    double wheel_count = (double)d->chassis.wheel_count;
    double driven_count = rear_count > 0 ? (double)rear_count : wheel_count;
    bool driven = rear_count == 0 || !tyre->wheel->is_front;
    double angle = tyre->wheel->is_front ? vehicle->steering_angle : 0;
    tyre->forward = sp_quat_rotate(d->pose.rotation, (sp_vec3){sin(angle), 0, cos(angle)});
    tyre->drive = driven ? vehicle->engine_force / driven_count : 0;
    tyre->brake = vehicle->brake_force / wheel_count;
    tyre->side_grip = 1;
    if (d->intent->throttle == 0 && d->intent->brake == 0) {
        double holding = fabs(d->speed) < STANDSTILL ? vehicle->max_brake_force : 0;
        tyre->brake = fmax(tyre->brake, fmax(COASTING / d->motion.inverse_mass, holding) / wheel_count);
    }
    if (driven && d->intent->handbrake) {
        tyre->drive = 0;
        tyre->brake = fmax(tyre->brake, HANDBRAKE_FORCE * vehicle->max_brake_force / driven_count);
        tyre->side_grip = SKID_GRIP;
    }
}

static void push_tyres(sp_world *world, const drive *d)
{
    size_t rear_count = 0;
    for (size_t i = 0; i < d->chassis.wheel_count; i++) {
        rear_count += !d->chassis.wheels[i].is_front;
    }
    sp_tyre tyres[SP_MAX_WHEELS];
    size_t count = 0;
    for (size_t i = 0; i < d->chassis.wheel_count; i++) {
        const sp_wheel *wheel = &d->chassis.wheels[i];
        if (find_road(world, d, i, &tyres[count])) {
            share_out_forces(d, rear_count, &tyres[count++]);
        }
        if (wheel->is_front || !d->intent->handbrake) {
            double *spin = &d->vehicle->wheel_states.items[i].spin;
            *spin = sp_wrap_angle(*spin + d->speed * d->dt / wheel->radius);
        }
    }
    const sp_rigid_body *body = sp_get(world, d->entity, &sp_rigid_body_component);
    if (count > 0 && body) {
        double gravity_y = body->use_gravity ? sp_physics_settings_of(world)->gravity_y : 0;
        sp_wrench wrench = sp_tyres_solve(tyres, count, &d->motion, d->pose.rotation, gravity_y, d->dt);
        sp_physics_support(world, d->entity, wrench.force, wrench.torque);
    }
}

static void push_air(sp_world *world, const drive *d)
{
    sp_vec3 half = d->chassis.box.half_size;
    double drag = DRAG_PER_AREA * 4 * half.x * half.y * sp_vec3_length(d->motion.velocity);
    double stopping = 1 / (d->motion.inverse_mass * d->dt);
    sp_physics_push(world, d->entity, sp_vec3_scale(d->motion.velocity, -fmin(drag, stopping / 2)));
}

/// Returns whether the entity is a vehicle that can move.
static bool drive_vehicle(sp_world *world, sp_entity entity, double dt)
{
    drive d; // Filled in piece by piece, since most of its wheels go unused.
    d.intent = sp_get(world, entity, &sp_drive_intent_component);
    if (!d.intent || !sp_vehicle_chassis(world, entity, &d.chassis) || !sp_physics_motion(world, entity, &d.motion) ||
        d.motion.inverse_mass == 0) {
        return false;
    }
    d.entity = entity;
    d.vehicle = sp_modify(world, entity, &sp_vehicle_component);
    d.pose = sp_transform_world_pose(world, entity);
    d.speed = forward_speed(d.pose.rotation, d.motion.velocity);
    d.dt = dt;
    sp_array_resize(&d.vehicle->wheel_states, d.chassis.wheel_count);

    work_pedals(&d);
    if (steer(&d) || d.vehicle->engine_force != 0) {
        sp_physics_wake(world, entity);
    }
    push_tyres(world, &d);
    push_air(world, &d);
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
    all->moving.count = 0;
    for (size_t i = 0; tick->dt > 0 && i < sp_physics_awake_count(world); i++) {
        sp_entity entity = sp_physics_awake_entity(world, i);
        if (drive_vehicle(world, entity, tick->dt)) {
            sp_array_push(&all->moving, entity);
        }
    }
}

void sp_vehicle_post_step(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    fleet *all = sp_resource_modify(world, &fleet_resource);
    SP_EACH (sp_entity, entity, &all->moving) {
        sp_vehicle *vehicle = sp_modify(world, *entity, &sp_vehicle_component);
        const sp_rigid_body *body = sp_get(world, *entity, &sp_rigid_body_component);
        if (vehicle && body) {
            vehicle->speed_kmh = 3.6 * forward_speed(sp_transform_world_pose(world, *entity).rotation, body->velocity);
        }
    }
    // Nothing else writes vehicles between the two steps, and these writes must not keep them awake.
    sp_changes_skip(world, &sp_vehicle_component, &all->vehicles);
}
