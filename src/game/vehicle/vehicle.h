/// Cars: a rigid body held up by rays, which follows its sp_drive_intent. It faces +Z.
#pragma once

#include "ecs/function.h"
#include "ecs/schedule.h"
#include "physics/body.h"
#include "scene/debug_lines.h"

enum {
    SP_MAX_WHEELS = 32,
};

/// How far a fitted collider is above the road, in wheel radii, so that its nose passes over a kerb.
#define SP_ROAD_CLEARANCE 0.75

/// The share of a model's width that is solid. Its mirrors stand out beyond that.
#define SP_CAR_SOLID_WIDTH 0.88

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
    double skid;

    /// Where it meets the road, while it skids.
    sp_vec3 road_point, road_normal;
    bool road_is_still;
} sp_wheel_state;

typedef enum sp_drive_layout {
    SP_DRIVE_REAR,
    SP_DRIVE_FRONT,
    SP_DRIVE_ALL,
} sp_drive_layout;

/// What the engine, the brakes and the steering are doing.
typedef struct sp_vehicle_effort {
    double engine_force, brake_force, steering_angle;
} sp_vehicle_effort;

/// Tracked: write it through sp_modify.
typedef struct sp_vehicle {
    char *handling;
    double max_engine_force, max_brake_force, max_steering;
    sp_drive_layout drive;
    int gears, seats;
    bool use_keyboard_input, flashes;
    double top_speed_kmh, reverse_speed_kmh;
    double grip, firmness;
    double nitro_force, nitro_seconds;
    double toughness, burn_seconds;
    double turret_yaw_deg, turret_pitch_deg;
    SP_ARRAY(sp_wheel) wheels; ///< As authored, so perhaps none: see sp_vehicle_chassis.

    double engine_force, brake_force, steering_angle;
    double speed_kmh;
    double rpm, shift_seconds;
    double damage, righting_seconds;
    int gear;
    bool is_boosting, is_flipped;
    SP_ARRAY(sp_wheel_state) wheel_states; ///< Empty until its first tick.

    /// What the last tick left in the fields of the same names, by which a write from outside is told.
    sp_vehicle_effort reported;
    bool has_reported;
    bool is_fitted; ///< sp_vehicle_fit has seen it.
} sp_vehicle;

extern const sp_component sp_vehicle_component;

/// A vehicle's measures in metres, from its position and along its axes, with Scale applied.
typedef struct sp_chassis {
    sp_box_collider box;            ///< What holds its collider, of whatever kind.
    sp_wheel wheels[SP_MAX_WHEELS]; ///< Authored, its model's, or four that fit the box; with Grip and Firmness.
    size_t wheel_count;
} sp_chassis;

/// False if the entity is not a vehicle.
bool sp_vehicle_chassis(const sp_world *world, sp_entity entity, sp_chassis *chassis);

/// How long a wheel's suspension is when the vehicle stands on level ground under the Earth's gravity.
double sp_wheel_resting_length(const sp_wheel *wheel, size_t wheel_count);

/// A system, before physics sees any change: gives each vehicle its Handling, and a collider that suits it.
/// `tick` may be NULL between ticks.
void sp_vehicle_fit(sp_world *world, const sp_tick *tick);

/// After the first fitting: lets each vehicle that was read from a dump follow its Handling again.
void sp_vehicle_resume(sp_world *world);

/// Systems: the first turns intents into forces before the physics step, and the second measures the result.
/// Both pass over vehicles that are asleep.
void sp_vehicle_pre_step(sp_world *world, const sp_tick *tick);
void sp_vehicle_post_step(sp_world *world, const sp_tick *tick);

/// A system, after animation: poses the models of the vehicles that have changed. `tick` may be NULL between ticks.
void sp_vehicle_show(sp_world *world, const sp_tick *tick);

/// Where in the world someone sits, if the vehicle's model has a node "Seat.N". Its scale is the room that there is.
bool sp_vehicle_seat_pose(const sp_world *world, sp_entity vehicle, int seat, sp_pose *pose);

/// The point on the road under its middle when it is at rest: in metres, from its position and along its axes.
sp_vec3 sp_vehicle_footing(const sp_world *world, sp_entity entity);

/// For a kinematic vehicle: turns its wheels and its engine as they would at that speed under its direct intent.
void sp_vehicle_mime(sp_world *world, sp_entity entity, double speed, double dt);

typedef struct sp_vehicle_damage {
    sp_id vehicle, other;
    double amount, damage;
} sp_vehicle_damage;

/// Both are an sp_vehicle_damage. The second follows the first when Damage reaches 1.
extern const sp_type sp_vehicle_damaged_event;
extern const sp_type sp_vehicle_wrecked_event;

/// Appends each wheel's ray, and its rim.
void sp_vehicle_debug_lines(const sp_world *world, sp_debug_lines *lines);

extern const sp_function *const sp_vehicle_functions[];
