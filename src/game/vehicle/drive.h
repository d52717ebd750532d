/// One vehicle during one tick, and the parts that work on it. Private to this folder.
#pragma once

#include "game/common/intent.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"

#define SP_STANDSTILL 0.5 // m/s

/// How long a vehicle keeps trying to roll back onto its wheels.
#define SP_RIGHTING_SECONDS 4.0

typedef struct sp_drive {
    sp_world *world;
    sp_entity entity;
    sp_vehicle *vehicle;
    const sp_drive_intent *intent;
    sp_pose pose;
    sp_vec3 left, up, forward;
    sp_motion motion;
    double speed;     ///< Forwards, over the road.
    double gravity_y; ///< What acts on it.
    double dt;
    size_t grounded; ///< How many of its wheels touch the road.
    sp_chassis chassis;
} sp_drive;

/// fmin, fmax and sp_clamp for numbers that are never NaN. These are one instruction each, where those are calls.
static inline double sp_min(double a, double b)
{
    return a < b ? a : b;
}

static inline double sp_max(double a, double b)
{
    return a > b ? a : b;
}

static inline double sp_bound(double value, double low, double high)
{
    return sp_min(sp_max(value, low), high);
}

/// One of the vehicle's own directions, in the world.
static inline sp_vec3 sp_drive_turn(const sp_drive *d, sp_vec3 own)
{
    return sp_vec3_add_scaled(sp_vec3_add_scaled(sp_vec3_scale(d->left, own.x), d->up, own.y), d->forward, own.z);
}

void sp_chassis_measure(const sp_world *world, sp_entity entity, const sp_vehicle *vehicle, sp_vec3 scale,
                        sp_chassis *chassis);

/// Works the pedals, the gearbox and the nitro, which gives EngineForce, BrakeForce and IsBoosting.
void sp_engine_run(const sp_drive *d);

/// Notices that the vehicle has overturned, and rolls it back if its driver tries to move it.
void sp_righting_run(const sp_drive *d);

/// Takes the contacts that the tick's step has reported.
void sp_damage_take(sp_world *world, const sp_tick *tick);

/// Turns what has been written to EngineForce, BrakeForce or SteeringAngle from outside into the vehicle's intent.
void sp_controls_follow_fields(sp_world *world, sp_entity entity, const sp_vehicle *vehicle);
