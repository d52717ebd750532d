// Rolling an overturned vehicle back onto its wheels. It is done with a torque, so it cannot pass through anything.
#include "game/vehicle/drive.h"

#define FLIPPED_UP 0.5     // The most that its up points up, as a cosine.
#define RIGHTED_UP 0.9     // From here its wheels take over.
#define RESTING_SPEED 2.0  // m/s, and rad/s.
#define ROLL_SPEED 2.6     // rad/s
#define ROLL_RESPONSE 30.0 // How fast it takes up that speed, per second.
#define LIFT 0.7           // The share of its weight that is taken off meanwhile.

/// The shortest way up; from flat on its roof, over the side that its driver steers to.
static sp_vec3 roll_axis(const sp_drive *d)
{
    if (d->up.y > -0.95) {
        return sp_vec3_normalize(sp_vec3_cross(d->up, SP_UP));
    }
    double rolling = sp_vec3_dot(d->motion.angular_velocity, d->forward);
    double way = fabs(rolling) > 0.3 ? rolling : d->intent->steer;
    return sp_vec3_scale(d->forward, way < 0 ? -1 : 1);
}

static double torque_about(sp_vec3 axis, sp_vec3 change, double inverse_inertia)
{
    return inverse_inertia > 0 ? sp_vec3_dot(axis, change) / inverse_inertia : 0;
}

static void roll(const sp_drive *d)
{
    double speed = ROLL_SPEED * sp_min(1, 0.25 + 1.5 * (1 - d->up.y));
    sp_vec3 missing = sp_vec3_sub(sp_vec3_scale(roll_axis(d), speed), d->motion.angular_velocity);
    sp_vec3 change = sp_vec3_scale(missing, sp_min(ROLL_RESPONSE, 1 / d->dt));
    sp_vec3 inverse = d->motion.inverse_inertia;
    sp_vec3 torque = {torque_about(d->left, change, inverse.x), torque_about(d->up, change, inverse.y),
                      torque_about(d->forward, change, inverse.z)};
    double lift = d->motion.velocity.y < 1 ? -LIFT * d->gravity_y / d->motion.inverse_mass : 0;
    sp_physics_wake(d->world, d->entity);
    sp_physics_support(d->world, d->entity, (sp_vec3){0, lift, 0}, sp_drive_turn(d, torque));
}

void sp_righting_run(const sp_drive *d)
{
    sp_vehicle *vehicle = d->vehicle;
    const sp_drive_intent *intent = d->intent;
    if (d->up.y > RIGHTED_UP) {
        vehicle->is_flipped = false;
        vehicle->righting_seconds = 0;
        return;
    }
    const sp_rigid_body *body = sp_get(d->world, d->entity, &sp_rigid_body_component);
    bool rests = body && body->is_grounded && sp_vec3_length(d->motion.velocity) < RESTING_SPEED &&
                 sp_vec3_length(d->motion.angular_velocity) < RESTING_SPEED;
    vehicle->is_flipped = d->up.y < FLIPPED_UP && (rests || vehicle->is_flipped);
    bool tries = intent->throttle != 0 || (!intent->direct && (intent->brake > 0 || intent->steer != 0));
    if (vehicle->is_flipped && rests && tries && vehicle->damage < 1) {
        vehicle->righting_seconds = SP_RIGHTING_SECONDS;
    }
    if (vehicle->righting_seconds > 0) {
        vehicle->righting_seconds = sp_max(vehicle->righting_seconds - d->dt, 0);
        roll(d);
    }
}
