// Sequential impulses on a copy of the body's motion, along the vehicle's own axes. Each tyre has three rows: its
// spring, its grip sideways and its brake.
#include "game/vehicle/tyres.h"

/// Tyres that hold still must agree closely, or the vehicle creeps. Rolling ones give way, and soon agree.
enum {
    HOLDING_PASSES = 6,
    ROLLING_PASSES = 2,
};

#define ROLLING_SPEED 3.0 // m/s

/// The tangent of the slip angle at which a tyre reaches its full sideways grip.
#define PEAK_SLIP 0.06

/// A tyre is seen to slide beyond this many times that slip, and to spin when driven this many times harder than it
/// grips. It then counts as sliding at the third figure, in m/s.
#define SLIDING_SLIP 2.0
#define SPINNING_DRIVE 1.3
#define SPINNING_SPEED 3.0

/// Grip acts at this share of the road's depth below the centre of mass. That stands for a car's heavy floor, and
/// keeps it upright in a corner.
#define GRIP_DEPTH 0.35

/// On a tall and narrow vehicle it acts higher still: full grip then has at most this share of what would tip it over.
#define TIPPING_SHARE 0.6

/// The most that a spring pushes, as the acceleration that it alone would give the vehicle, in m/s².
#define HARDEST_PUSH 60.0

typedef struct body {
    sp_vec3 velocity, angular_velocity;
    double inverse_mass;
    sp_vec3 inverse_inertia;
} body;

typedef struct row {
    sp_vec3 axis, lever; ///< An impulse along the axis has `lever` times as much moment.
    double response;     ///< The speed along the axis that a unit impulse adds.
    double road_speed;
    double impulse;
} row;

typedef struct contact {
    row spring, side, roll;
    double spring_impulse; ///< What the spring gives if the body is not moving along it.
    double spring_damping; ///< How much less it gives for each m/s at which it would extend.
    double hardest_push;
    double slip_speed; ///< Sideways, at which it reaches its full grip.
} contact;

static inline sp_vec3 own(const sp_drive *d, sp_vec3 v)
{
    return (sp_vec3){sp_vec3_dot(v, d->left), sp_vec3_dot(v, d->up), sp_vec3_dot(v, d->forward)};
}

static inline row make_row(const body *b, sp_vec3 arm, sp_vec3 axis, sp_vec3 road_velocity)
{
    sp_vec3 lever = sp_vec3_cross(arm, axis);
    double response = b->inverse_mass + sp_vec3_dot(lever, sp_vec3_mul(lever, b->inverse_inertia));
    return (row){axis, lever, response, sp_vec3_dot(road_velocity, axis), 0};
}

/// The row's speed if it gave no impulse.
static inline double free_speed(const row *r, const body *b)
{
    return sp_vec3_dot(r->axis, b->velocity) + sp_vec3_dot(r->lever, b->angular_velocity) -
           (r->road_speed + r->impulse * r->response);
}

static inline void set_impulse(row *r, body *b, double impulse)
{
    double change = impulse - r->impulse;
    r->impulse = impulse;
    b->velocity = sp_vec3_add_scaled(b->velocity, sp_vec3_scale(r->axis, b->inverse_mass), change);
    b->angular_velocity = sp_vec3_add_scaled(b->angular_velocity, sp_vec3_mul(r->lever, b->inverse_inertia), change);
}

/// A light body bounces under the wheel, and damping against that would shake both.
static sp_vec3 road_velocity_of(const sp_drive *d, const sp_tyre *tyre)
{
    const sp_hit *road = &tyre->road;
    double lightness = tyre->road_mass > 0 ? sp_max(1 - 4 * tyre->road_mass * d->motion.inverse_mass, 0) : 0;
    return own(d, sp_vec3_scale(road->velocity, 1 - lightness));
}

static void make_contact(const sp_drive *d, const sp_tyre *tyre, const body *b, contact *c)
{
    sp_vec3 normal = own(d, tyre->road.normal);
    sp_vec3 side = sp_vec3_normalize(sp_vec3_cross(normal, own(d, tyre->forward)));
    sp_vec3 arm = own(d, sp_vec3_sub(tyre->road.point, d->motion.centre));
    double depth = -sp_vec3_dot(arm, normal);
    double safe_depth = TIPPING_SHARE * fabs(arm.x) / sp_max(tyre->wheel->friction_slip, 0.1);
    sp_vec3 grip_arm = sp_vec3_add_scaled(arm, normal, depth - sp_min(GRIP_DEPTH * depth, safe_depth));
    sp_vec3 road_velocity = road_velocity_of(d, tyre);
    c->spring = make_row(b, arm, normal, road_velocity);
    c->side = make_row(b, grip_arm, side, road_velocity);
    c->roll = make_row(b, grip_arm, sp_vec3_cross(side, normal), road_velocity);

    const sp_wheel *wheel = tyre->wheel;
    double mass_time = d->dt / b->inverse_mass;
    double damping = free_speed(&c->spring, b) < 0 ? wheel->damping_compression : wheel->damping_relaxation;
    double resistance = mass_time * (damping + wheel->stiffness * d->dt);
    double yielding = 1 / (1 + resistance * c->spring.response);
    c->spring_impulse = mass_time * wheel->stiffness * tyre->compression * yielding;
    c->spring_damping = resistance * yielding;
    c->hardest_push = HARDEST_PUSH * mass_time;
    c->slip_speed = PEAK_SLIP * fabs(free_speed(&c->roll, b));
}

static inline void solve_spring(contact *c, body *b)
{
    double load = c->spring_impulse - c->spring_damping * free_speed(&c->spring, b);
    set_impulse(&c->spring, b, sp_bound(load, 0, c->hardest_push));
}

static inline void solve_grip(contact *c, const sp_tyre *tyre, body *b, double dt)
{
    double grip = tyre->wheel->friction_slip * tyre->road.grip * c->spring.impulse;
    double side_grip = grip * tyre->side_grip;
    // A rolling tyre gives way in proportion to its slip angle; a still one does not give way at all.
    double firmness = side_grip > 0 ? side_grip / (c->side.response * side_grip + c->slip_speed) : 0;
    set_impulse(&c->side, b, sp_bound(-free_speed(&c->side, b) * firmness, -side_grip, side_grip));

    double rolling = tyre->drive * dt;
    if (tyre->brake > 0) {
        double stopping = -free_speed(&c->roll, b) * (1 / c->roll.response);
        rolling = sp_bound(stopping, rolling - tyre->brake * dt, rolling + tyre->brake * dt);
    }
    set_impulse(&c->roll, b, sp_bound(rolling, -grip, grip));
}

static inline void add_row(sp_wrench *impulse, const row *r)
{
    impulse->force = sp_vec3_add_scaled(impulse->force, r->axis, r->impulse);
    impulse->torque = sp_vec3_add_scaled(impulse->torque, r->lever, r->impulse);
}

static inline double slide_of(const contact *c, const sp_tyre *tyre, const body *b, double dt)
{
    double grip = tyre->wheel->friction_slip * tyre->road.grip * c->spring.impulse;
    double sideways = fabs(free_speed(&c->side, b) + c->side.impulse * c->side.response) - SLIDING_SLIP * c->slip_speed;
    bool is_locked = tyre->side_grip < 1 || (tyre->brake * dt > grip && fabs(c->roll.impulse) >= grip);
    double lengthways = is_locked ? c->slip_speed * (1 / PEAK_SLIP) : 0;
    double spinning = fabs(tyre->drive) * dt > SPINNING_DRIVE * grip ? SPINNING_SPEED : 0;
    return grip > 0 ? sp_max(sideways, sp_max(lengthways, spinning)) : 0;
}

static sp_wrench sum_up(const sp_drive *d, const contact *contacts, sp_tyre *tyres)
{
    double rate = 1 / d->dt;
    sp_wrench impulse = {0};
    for (size_t i = 0; i < d->grounded; i++) {
        const contact *c = &contacts[i];
        sp_vec3 before = impulse.force;
        add_row(&impulse, &c->spring);
        add_row(&impulse, &c->side);
        add_row(&impulse, &c->roll);
        if (tyres[i].road_mass > 0) {
            tyres[i].force = sp_drive_turn(d, sp_vec3_scale(sp_vec3_sub(impulse.force, before), rate));
        }
    }
    return (sp_wrench){sp_drive_turn(d, sp_vec3_scale(impulse.force, rate)),
                       sp_drive_turn(d, sp_vec3_scale(impulse.torque, rate))};
}

sp_wrench sp_tyres_solve(const sp_drive *d, sp_tyre *tyres)
{
    const sp_motion *motion = &d->motion;
    body b = {own(d, motion->velocity), own(d, motion->angular_velocity), motion->inverse_mass,
              motion->inverse_inertia};
    size_t count = d->grounded;
    contact contacts[SP_MAX_WHEELS];
    for (size_t i = 0; i < count; i++) {
        make_contact(d, &tyres[i], &b, &contacts[i]);
    }
    b.velocity = sp_vec3_add(b.velocity, own(d, (sp_vec3){0, d->gravity_y * d->dt, 0}));
    int passes = fabs(d->speed) > ROLLING_SPEED ? ROLLING_PASSES : HOLDING_PASSES;
    for (int pass = 0; pass < passes; pass++) {
        // Going both ways keeps the result from pulling to one side.
        for (size_t i = 0; i < count; i++) {
            solve_spring(&contacts[pass % 2 ? count - 1 - i : i], &b);
        }
        for (size_t i = 0; i < count; i++) {
            size_t turn = pass % 2 ? count - 1 - i : i;
            solve_grip(&contacts[turn], &tyres[turn], &b, d->dt);
        }
    }
    for (size_t i = 0; i < count; i++) {
        tyres[i].slide = slide_of(&contacts[i], &tyres[i], &b, d->dt);
    }
    return sum_up(d, contacts, tyres);
}
