/// Cars: a rigid body held up by rays, which follows its sp_drive_intent. It faces +Z.
#pragma once

#include "ecs/schedule.h"
#include "physics/body.h"

enum {
    SP_MAX_WHEELS = 16,
};

typedef struct sp_wheel {
    sp_vec3 connection_point;
    double radius;
    double rest_length, stiffness;
    double damping_relaxation, damping_compression;
    double friction_slip;
    bool is_front;
} sp_wheel;

typedef struct sp_wheel_state {
    double suspension_length;
    double spin; ///< Radians rolled, wrapped.
    bool is_grounded;
} sp_wheel_state;

/// Tracked: write it through sp_modify.
typedef struct sp_vehicle {
    double max_engine_force, max_brake_force, max_steering;
    bool use_keyboard_input;
    SP_ARRAY(sp_wheel) wheels; ///< As authored, so perhaps none: see sp_vehicle_chassis.

    double engine_force, brake_force, steering_angle;
    double speed_kmh;
    SP_ARRAY(sp_wheel_state) wheel_states; ///< Empty until its first tick.
} sp_vehicle;

extern const sp_component sp_vehicle_component;

/// A vehicle's measures in metres, from its position and along its axes, with Scale applied.
typedef struct sp_chassis {
    sp_box_collider box;
    sp_wheel wheels[SP_MAX_WHEELS]; ///< The authored ones, or else four that fit the box.
    size_t wheel_count;
} sp_chassis;

/// False if the entity is not a vehicle.
bool sp_vehicle_chassis(const sp_world *world, sp_entity entity, sp_chassis *chassis);

/// How long a wheel's suspension is when the vehicle stands on level ground under the Earth's gravity.
double sp_wheel_resting_length(const sp_wheel *wheel, size_t wheel_count);

/// Systems: the first turns intents into forces before the physics step, and the second measures the result.
/// Both pass over vehicles that are asleep.
void sp_vehicle_pre_step(sp_world *world, const sp_tick *tick);
void sp_vehicle_post_step(sp_world *world, const sp_tick *tick);
