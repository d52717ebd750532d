// Each wheel: finding the road under it, and its share of the engine and the brakes.
#include "game/vehicle/tyres.h"

#include "game/common/conditions.h"

#include "game/common/seat.h"
#include "physics/rays.h"

#define COASTING 1.1        // How fast it slows with no pedal down, in m/s².
#define HANDBRAKE_FORCE 0.5 // Of the foot brake's.
#define SKID_GRIP 0.35      // Of a locked wheel, sideways.
#define STEEPEST_ROAD 0.3   // The cosine between the road's normal and the vehicle's up.

/// In m/s: the sliding at which Skid starts, and at which it is 1.
#define LEAST_SLIDE 0.7
#define FULL_SLIDE 4.5

/// A wheel whose ray finds the road this much lower than before feels around, as far as a share of its radius.
#define SUSPICIOUS_DROP 0.008
#define PATCH_REACH 0.18

/// The most that a wheel accelerates a body under it, in m/s². Its full load would shoot a light one away.
#define HARDEST_PRESS 80.0

/// Pushed at a corner, a body gives way as if it were up to this many times lighter.
#define ROAD_LIGHTNESS 7.0

/// How long the suspension is with the tyre on what a ray of length `reach` has hit; infinite if that is no road.
static double length_to(const sp_drive *d, const sp_wheel *wheel, const sp_hit *hit, double reach)
{
    bool is_road = !sp_entity_is_null(hit->entity) && sp_vec3_dot(hit->normal, d->up) > STEEPEST_ROAD;
    return is_road ? hit->fraction * reach - wheel->radius : INFINITY;
}

/// A single ray would drop into a gap that a tyre bridges. Returns the suspension's length on the highest road nearby.
static double feel_around(const sp_drive *d, const sp_wheel *wheel, sp_vec3 top, sp_filter filter, sp_hit *road)
{
    double offset = PATCH_REACH * wheel->radius;
    sp_vec3 starts[] = {
        sp_vec3_add_scaled(top, d->forward, offset),
        sp_vec3_add_scaled(top, d->forward, -offset),
        sp_vec3_add_scaled(top, d->left, offset),
        sp_vec3_add_scaled(top, d->left, -offset),
    };
    sp_hit hits[SP_COUNT(starts)];
    double reach = wheel->rest_length + wheel->radius;
    sp_physics_rays(d->world, starts, SP_COUNT(starts), sp_vec3_scale(d->up, -reach), filter, hits);
    size_t best = 0;
    for (size_t i = 1; i < SP_COUNT(starts); i++) {
        best = length_to(d, wheel, &hits[i], reach) < length_to(d, wheel, &hits[best], reach) ? i : best;
    }
    *road = hits[best];
    double rounding = wheel->radius * (1 - sqrt(1 - PATCH_REACH * PATCH_REACH));
    return length_to(d, wheel, road, reach) + rounding;
}

size_t sp_wheels_find_road(const sp_drive *d, sp_tyre *tyres)
{
    const sp_chassis *chassis = &d->chassis;
    sp_vec3 tops[SP_MAX_WHEELS];
    sp_hit hits[SP_MAX_WHEELS];
    double reach = 0;
    for (size_t i = 0; i < chassis->wheel_count; i++) {
        tops[i] = sp_vec3_add(d->pose.position, sp_drive_turn(d, chassis->wheels[i].connection_point));
        reach = sp_max(reach, chassis->wheels[i].rest_length + chassis->wheels[i].radius);
    }
    sp_filter filter = sp_physics_filter_of(d->world, d->entity);
    filter.ignore_kinds = SP_BODY_WALKER;
    sp_physics_rays(d->world, tops, chassis->wheel_count, sp_vec3_scale(d->up, -reach), filter, hits);

    size_t count = 0;
    for (size_t i = 0; i < chassis->wheel_count; i++) {
        const sp_wheel *wheel = &chassis->wheels[i];
        sp_wheel_state *state = &d->vehicle->wheel_states.items[i];
        double length = length_to(d, wheel, &hits[i], reach);
        if (length > state->suspension_length + SUSPICIOUS_DROP) {
            sp_hit edge;
            double bridged = feel_around(d, wheel, tops[i], filter, &edge);
            hits[i] = bridged < length ? edge : hits[i];
            length = sp_min(length, bridged);
        }
        state->skid = 0;
        state->is_grounded = length <= wheel->rest_length;
        state->suspension_length = sp_bound(length, 0, wheel->rest_length);
        if (state->is_grounded) {
            tyres[count].wheel = wheel;
            tyres[count].road = hits[i];
            tyres[count++].compression = wheel->rest_length - length;
        }
    }
    return count;
}

/// What the front wheels, or the others, are each asked to do.
typedef struct axle {
    sp_vec3 forward;
    double drive, brake, side_grip;
} axle;

/// A driver keeps a vehicle that has stopped from rolling away. A trailer has nobody to do that.
static bool is_held(const sp_drive *d)
{
    return d->intent->parked || d->vehicle->use_keyboard_input ||
           !sp_entity_is_null(sp_seat_occupant(d->world, d->entity, SP_DRIVER_SEAT));
}

static double brake_of_each_wheel(const sp_drive *d)
{
    double force = d->vehicle->brake_force;
    if (d->vehicle->engine_force == 0 && d->intent->brake == 0 && !d->vehicle->is_boosting) {
        double holding = fabs(d->speed) < SP_STANDSTILL && is_held(d) ? d->vehicle->max_brake_force : 0;
        force = sp_max(force, sp_max(COASTING / d->motion.inverse_mass, holding));
    }
    return force / (double)d->chassis.wheel_count;
}

static void share_out_forces(const sp_drive *d, axle *front, axle *rear)
{
    const sp_vehicle *vehicle = d->vehicle;
    double fronts = 0;
    for (size_t i = 0; i < d->chassis.wheel_count; i++) {
        fronts += d->chassis.wheels[i].is_front;
    }
    double rears = (double)d->chassis.wheel_count - fronts;
    bool drives_front = vehicle->drive != SP_DRIVE_REAR || rears == 0;
    bool drives_rear = vehicle->drive != SP_DRIVE_FRONT || fronts == 0;
    double drive = vehicle->engine_force / (drives_front * fronts + drives_rear * rears);
    double brake = brake_of_each_wheel(d);
    sp_vec3 steered = sp_drive_turn(d, (sp_vec3){sin(vehicle->steering_angle), 0, cos(vehicle->steering_angle)});
    *front = (axle){steered, drives_front ? drive : 0, brake, 1};
    *rear = (axle){d->forward, drives_rear ? drive : 0, brake, 1};
    if (d->intent->handbrake && rears > 0) {
        *rear = (axle){d->forward, 0, sp_max(brake, HANDBRAKE_FORCE * vehicle->max_brake_force / rears), SKID_GRIP};
    }
}

static void turn_wheels(const sp_drive *d)
{
    for (size_t i = 0; i < d->chassis.wheel_count; i++) {
        const sp_wheel *wheel = &d->chassis.wheels[i];
        if (wheel->is_front || !d->intent->handbrake) {
            double *spin = &d->vehicle->wheel_states.items[i].spin;
            *spin += d->speed * d->dt / wheel->radius;
            *spin = fabs(*spin) > SP_PI ? sp_wrap_angle(*spin) : *spin;
        }
    }
}

static double mass_of_road(const sp_drive *d, const sp_hit *road)
{
    sp_motion motion;
    bool moves = sp_has(d->world, road->entity, &sp_rigid_body_component) &&
                 sp_physics_motion(d->world, road->entity, &motion) && motion.inverse_mass > 0;
    return moves ? 1 / motion.inverse_mass : 0;
}

/// The tyres were solved as if the road did not give way, so a light body gets only a share of their level push.
static void press_road(const sp_drive *d, const sp_tyre *tyre)
{
    double share = tyre->road_mass / (tyre->road_mass + ROAD_LIGHTNESS / d->motion.inverse_mass);
    double weight = sp_min(tyre->force.y, HARDEST_PRESS * tyre->road_mass);
    sp_vec3 force = {-share * tyre->force.x, -weight, -share * tyre->force.z};
    sp_physics_force(d->world, tyre->road.entity, force, tyre->road.point);
    sp_physics_wake(d->world, d->entity); // Asleep, it would weigh nothing.
}

static void report_skid(const sp_drive *d, const sp_tyre *tyre)
{
    sp_wheel_state *state = &d->vehicle->wheel_states.items[tyre->wheel - d->chassis.wheels];
    state->skid = sp_min((tyre->slide - LEAST_SLIDE) / (FULL_SLIDE - LEAST_SLIDE), 1);
    state->road_point = tyre->road.point;
    state->road_normal = tyre->road.normal;
    state->road_is_still = tyre->road_mass == 0 && sp_vec3_equal(tyre->road.velocity, (sp_vec3){0, 0, 0});
}

void sp_wheels_push(const sp_drive *d, sp_tyre *tyres)
{
    turn_wheels(d);
    if (d->grounded == 0) {
        return;
    }
    axle front;
    axle rear;
    share_out_forces(d, &front, &rear);
    double weather_grip = sp_conditions_of(d->world)->grip;
    for (size_t i = 0; i < d->grounded; i++) {
        sp_tyre *tyre = &tyres[i];
        const axle *own = tyre->wheel->is_front ? &front : &rear;
        bool same_road = i > 0 && sp_entity_equal(tyre->road.entity, tyres[i - 1].road.entity);
        tyre->road_mass = same_road ? tyres[i - 1].road_mass : mass_of_road(d, &tyre->road);
        tyre->forward = own->forward;
        tyre->drive = own->drive;
        tyre->brake = own->brake;
        tyre->side_grip = own->side_grip;
        tyre->road.grip *= weather_grip;
    }
    sp_wrench wrench = sp_tyres_solve(d, tyres);
    sp_physics_support(d->world, d->entity, wrench.force, wrench.torque);
    sp_physics_stand_on(d->world, d->entity, tyres[0].road.point);
    for (size_t i = 0; i < d->grounded; i++) {
        if (tyres[i].road_mass > 0) {
            press_road(d, &tyres[i]);
        }
        if (tyres[i].slide > LEAST_SLIDE) {
            report_skid(d, &tyres[i]);
        }
    }
}
