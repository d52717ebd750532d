/// The components that tie a body to another, or to the world. All are tracked: write them through sp_modify.
#pragma once

#include "ecs/world.h"
#include "physics/shape.h"

/// Every joint starts with this.
typedef struct sp_joint {
    sp_id connected_body; ///< 0 for the world.
    sp_vec3 anchor;
    bool collide_connected;
    double breaking_impulse;
    bool needs_rebuild;

    /// How the entity stood, in the frame of `rest_body`, when the joint was built.
    sp_id rest_body;
    sp_vec3 rest_position;
    sp_quat rest_rotation;
} sp_joint;

typedef struct sp_hinge_joint {
    sp_joint joint;
    sp_vec3 axis;
    bool use_limits;
    double lower_limit_deg, upper_limit_deg;
    bool use_motor;
    double motor_velocity, max_motor_impulse;
    double angle_deg;
} sp_hinge_joint;

typedef struct sp_ball_joint {
    sp_joint joint;
    sp_vec3 axis;
    bool use_limits;
    double swing_limit_deg, twist_limit_deg;
} sp_ball_joint;

typedef struct sp_slider_joint {
    sp_joint joint;
    sp_vec3 axis;
    bool use_limits;
    double lower_limit, upper_limit;
    bool use_motor;
    double motor_velocity, max_motor_force;
    double offset;
} sp_slider_joint;

typedef struct sp_spring_joint {
    sp_joint joint;
    double stiffness, damping, angular_stiffness, angular_damping;
    bool use_limits;
    sp_vec3 lower_limit, upper_limit;
} sp_spring_joint;

typedef struct sp_fixed_joint {
    sp_joint joint;
} sp_fixed_joint;

extern const sp_component sp_hinge_joint_component;
extern const sp_component sp_ball_joint_component;
extern const sp_component sp_slider_joint_component;
extern const sp_component sp_spring_joint_component;
extern const sp_component sp_fixed_joint_component;

/// By sp_joint_kind.
extern const sp_component *const sp_joint_components[SP_JOINT_KIND_COUNT];

/// The joint's axis, of unit length, along its entity's axes. X for a kind that has none.
sp_vec3 sp_joint_axis(const sp_joint *joint, sp_joint_kind kind);

/// Removes one joint and reports it. False if the entity has none of that kind.
bool sp_joint_break_kind(sp_world *world, sp_entity entity, sp_joint_kind kind);
