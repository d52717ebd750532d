// Sequential impulses on a copy of the body's motion. Each tyre has three rows: its spring, its grip sideways and its
// brake.
#include "game/vehicle/tyres.h"

enum {
    ITERATIONS = 6,
};

/// The tangent of the slip angle at which a tyre reaches its full sideways grip.
#define PEAK_SLIP 0.06

/// Grip acts at this share of the road's depth below the centre of mass. That stands for a car's heavy floor, and
/// keeps it upright in a corner.
#define GRIP_DEPTH 0.35

/// The most that a spring pushes, as the acceleration that it alone would give the vehicle, in m/s².
#define HARDEST_PUSH 60.0

typedef struct row {
    sp_vec3 axis, lever; ///< An impulse along the axis has `lever` times as much moment.
    sp_vec3 spin;        ///< The angular velocity that a unit impulse adds.
    double response;     ///< The speed along the axis that a unit impulse adds.
    double road_speed;
    double impulse;
} row;

typedef struct contact {
    row spring, side, roll;
    double spring_impulse; ///< What the spring gives if its length holds.
    double spring_damping; ///< How much less it gives for each m/s at which it extends.
    double rolling_speed;
} contact;

static row make_row(const sp_motion *body, sp_quat rotation, const sp_tyre *tyre, sp_vec3 arm, sp_vec3 axis)
{
    sp_vec3 lever = sp_vec3_cross(arm, axis);
    sp_vec3 own_lever = sp_quat_rotate(sp_quat_inverse(rotation), lever);
    sp_vec3 spin = sp_quat_rotate(rotation, sp_vec3_mul(own_lever, body->inverse_inertia));
    return (row){
        axis, lever, spin, body->inverse_mass + sp_vec3_dot(lever, spin), sp_vec3_dot(tyre->road.velocity, axis), 0};
}

static double speed_along(const row *r, const sp_motion *body)
{
    return sp_vec3_dot(r->axis, body->velocity) + sp_vec3_dot(r->lever, body->angular_velocity) - r->road_speed;
}

/// The row's speed if it gave no impulse.
static double free_speed(const row *r, const sp_motion *body)
{
    return speed_along(r, body) - r->impulse * r->response;
}

static void set_impulse(row *r, sp_motion *body, double impulse)
{
    double change = impulse - r->impulse;
    r->impulse = impulse;
    body->velocity = sp_vec3_add_scaled(body->velocity, r->axis, change * body->inverse_mass);
    body->angular_velocity = sp_vec3_add_scaled(body->angular_velocity, r->spin, change);
}

static contact make_contact(const sp_tyre *tyre, const sp_motion *body, sp_quat rotation, double dt)
{
    sp_vec3 normal = tyre->road.normal;
    sp_vec3 side = sp_vec3_normalize(sp_vec3_cross(normal, tyre->forward));
    sp_vec3 arm = sp_vec3_sub(tyre->road.point, body->centre);
    sp_vec3 grip_arm = sp_vec3_add_scaled(arm, normal, (GRIP_DEPTH - 1) * sp_vec3_dot(arm, normal));
    contact c = {
        .spring = make_row(body, rotation, tyre, arm, normal),
        .side = make_row(body, rotation, tyre, grip_arm, side),
        .roll = make_row(body, rotation, tyre, grip_arm, sp_vec3_cross(side, normal)),
    };
    const sp_wheel *wheel = tyre->wheel;
    double mass = 1 / body->inverse_mass;
    double damping = speed_along(&c.spring, body) < 0 ? wheel->damping_compression : wheel->damping_relaxation;
    c.spring_impulse = mass * wheel->stiffness * tyre->compression * dt;
    c.spring_damping = mass * (damping + wheel->stiffness * dt) * dt;
    c.rolling_speed = fabs(speed_along(&c.roll, body));
    return c;
}

static void solve_contact(contact *c, const sp_tyre *tyre, sp_motion *body, double dt)
{
    double load = (c->spring_impulse - c->spring_damping * free_speed(&c->spring, body)) /
                  (1 + c->spring_damping * c->spring.response);
    set_impulse(&c->spring, body, sp_clamp(load, 0, HARDEST_PUSH * dt / body->inverse_mass));

    double grip = tyre->wheel->friction_slip * c->spring.impulse;
    double side_grip = grip * tyre->side_grip;
    // A rolling tyre gives way in proportion to its slip angle; a still one does not give way at all.
    double softness = side_grip > 0 ? PEAK_SLIP * c->rolling_speed / side_grip : 0;
    double sideways = -free_speed(&c->side, body) / (c->side.response + softness);
    set_impulse(&c->side, body, sp_clamp(sideways, -side_grip, side_grip));

    double stopping = -free_speed(&c->roll, body) / c->roll.response;
    double rolling = sp_clamp(stopping, (tyre->drive - tyre->brake) * dt, (tyre->drive + tyre->brake) * dt);
    set_impulse(&c->roll, body, sp_clamp(rolling, -grip, grip));
}

static void add_row(sp_wrench *wrench, const row *r, double dt)
{
    wrench->force = sp_vec3_add_scaled(wrench->force, r->axis, r->impulse / dt);
    wrench->torque = sp_vec3_add_scaled(wrench->torque, r->lever, r->impulse / dt);
}

sp_wrench sp_tyres_solve(const sp_tyre *tyres, size_t count, const sp_motion *motion, sp_quat rotation,
                         double gravity_y, double dt)
{
    contact contacts[SP_MAX_WHEELS];
    for (size_t i = 0; i < count; i++) {
        contacts[i] = make_contact(&tyres[i], motion, rotation, dt);
    }
    sp_motion body = *motion;
    body.velocity.y += gravity_y * dt;
    for (int pass = 0; pass < ITERATIONS; pass++) {
        for (size_t i = 0; i < count; i++) {
            size_t turn = pass % 2 ? count - 1 - i : i; // Going both ways keeps the result from pulling to one side.
            solve_contact(&contacts[turn], &tyres[turn], &body, dt);
        }
    }
    sp_wrench wrench = {0};
    for (size_t i = 0; i < count; i++) {
        add_row(&wrench, &contacts[i].spring, dt);
        add_row(&wrench, &contacts[i].side, dt);
        add_row(&wrench, &contacts[i].roll, dt);
    }
    return wrench;
}
