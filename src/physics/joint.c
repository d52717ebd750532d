#include "physics/joint.h"

#include "physics/reports.h"
#include "scene/node.h"

#define LONGEST 1e5
#define STRONGEST 1e12

#define JOINT_FIELDS(type)                                                                                             \
    SP_FIELD(type, joint.connected_body, "ConnectedBody", .doc = "The other body. None joins it to the world."),       \
        SP_FIELD(type, joint.anchor, "Anchor", .unit = "m", SP_RANGE(-LONGEST, LONGEST),                               \
                 .doc = "Where the joint is, relative to this entity, before Scale."),                                 \
        SP_FIELD(type, joint.collide_connected, "CollideConnected",                                                    \
                 .doc = "Whether the two bodies block each other."),                                                   \
        SP_FIELD(type, joint.breaking_impulse, "BreakingImpulse", .unit = "N·s", SP_RANGE(0, STRONGEST),               \
                 .doc = "It breaks when it passes on this much in one step. 0 never breaks."),                         \
        SP_FIELD(type, joint.needs_rebuild, "NeedsRebuild", .flags = SP_FIELD_STATE,                                   \
                 .doc = "Set it to make the way that the bodies stand now the joint's rest. It clears itself.")

#define REST_FIELDS(type)                                                                                              \
    SP_FIELD(type, joint.rest_body, "RestBody", .flags = SP_FIELD_STATE, .doc = "What it was built with."),            \
        SP_FIELD(type, joint.rest_position, "RestPosition", .flags = SP_FIELD_STATE, .unit = "m",                      \
                 SP_RANGE(-1e10, 1e10), .doc = "Where this entity was then, seen from that body."),                    \
        SP_FIELD(type, joint.rest_rotation, "RestRotation", .flags = SP_FIELD_STATE, .doc = "How it was turned.")

#define AXIS_FIELD(type, text) SP_FIELD(type, axis, "Axis", .doc = (text), SP_RANGE(-LONGEST, LONGEST))
#define USE_LIMITS_FIELD(type) SP_FIELD(type, use_limits, "UseLimits", .doc = "Whether the limits hold.")
#define USE_MOTOR_FIELD(type)                                                                                          \
    SP_FIELD(type, use_motor, "UseMotor", .doc = "Whether the motor runs. At no speed it is a brake.")

#define JOINT_DEFAULTS .joint = {.needs_rebuild = true, .rest_rotation = {0, 0, 0, 1}}

static const sp_field hinge_fields[] = {
    JOINT_FIELDS(sp_hinge_joint),
    AXIS_FIELD(sp_hinge_joint, "What it turns about, along this entity's axes; anticlockwise is positive."),
    USE_LIMITS_FIELD(sp_hinge_joint),
    SP_FIELD(sp_hinge_joint, lower_limit_deg, "LowerLimit", .doc = "The least Angle.", .unit = "degrees",
             SP_RANGE(-180, 180)),
    SP_FIELD(sp_hinge_joint, upper_limit_deg, "UpperLimit", .doc = "The greatest Angle.", .unit = "degrees",
             SP_RANGE(-180, 180)),
    USE_MOTOR_FIELD(sp_hinge_joint),
    SP_FIELD(sp_hinge_joint, motor_velocity, "MotorVelocity", .doc = "The speed that the motor seeks.", .unit = "rad/s",
             SP_RANGE(-1000, 1000)),
    SP_FIELD(sp_hinge_joint, max_motor_impulse, "MaxMotorImpulse", .unit = "N·m·s", SP_RANGE(0, STRONGEST),
             .doc = "The most that it gives in a sixtieth of a second: its torque over 60."),
    SP_FIELD(sp_hinge_joint, angle_deg, "Angle", .doc = "How far it has turned from its rest. Only for reading.",
             .unit = "degrees", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    REST_FIELDS(sp_hinge_joint),
};

static const sp_hinge_joint hinge_defaults = {
    JOINT_DEFAULTS, .axis = {0, 1, 0}, .lower_limit_deg = -90, .upper_limit_deg = 90, .max_motor_impulse = 10,
};

const sp_component sp_hinge_joint_component = {
    .type = SP_TYPE(sp_hinge_joint, "HingeJoint", hinge_fields, .defaults = &hinge_defaults,
                    .doc = "Lets the body only turn about one axis: a door or a wheel."),
    .tracked = true,
};

static const sp_field ball_fields[] = {
    JOINT_FIELDS(sp_ball_joint),
    AXIS_FIELD(sp_ball_joint, "The middle of the cone that it may swing in, along this entity's axes."),
    USE_LIMITS_FIELD(sp_ball_joint),
    SP_FIELD(sp_ball_joint, swing_limit_deg, "SwingLimit", .doc = "How far Axis may lean from its rest.",
             .unit = "degrees", SP_RANGE(0, 180)),
    SP_FIELD(sp_ball_joint, twist_limit_deg, "TwistLimit", .doc = "How far it may turn about Axis, either way.",
             .unit = "degrees", SP_RANGE(0, 180)),
    REST_FIELDS(sp_ball_joint),
};

static const sp_ball_joint ball_defaults = {JOINT_DEFAULTS, .axis = {0, 1, 0}, .swing_limit_deg = 45,
                                            .twist_limit_deg = 45};

const sp_component sp_ball_joint_component = {
    .type = SP_TYPE(sp_ball_joint, "BallJoint", ball_fields, .defaults = &ball_defaults,
                    .doc = "Lets the body turn any way about one point: a shoulder, or a link of a chain."),
    .tracked = true,
};

static const sp_field slider_fields[] = {
    JOINT_FIELDS(sp_slider_joint),
    AXIS_FIELD(sp_slider_joint, "The way that it slides, along this entity's axes."),
    USE_LIMITS_FIELD(sp_slider_joint),
    SP_FIELD(sp_slider_joint, lower_limit, "LowerLimit", .doc = "The least Offset.", .unit = "m",
             SP_RANGE(-LONGEST, LONGEST)),
    SP_FIELD(sp_slider_joint, upper_limit, "UpperLimit", .doc = "The greatest Offset.", .unit = "m",
             SP_RANGE(-LONGEST, LONGEST)),
    USE_MOTOR_FIELD(sp_slider_joint),
    SP_FIELD(sp_slider_joint, motor_velocity, "MotorVelocity", .doc = "The speed that the motor seeks.", .unit = "m/s",
             SP_RANGE(-1000, 1000)),
    SP_FIELD(sp_slider_joint, max_motor_force, "MaxMotorForce", .doc = "The hardest that it pushes.", .unit = "N",
             SP_RANGE(0, STRONGEST)),
    SP_FIELD(sp_slider_joint, offset, "Offset", .doc = "How far it has slid from its rest. Only for reading.",
             .unit = "m", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
    REST_FIELDS(sp_slider_joint),
};

static const sp_slider_joint slider_defaults = {
    JOINT_DEFAULTS, .axis = {1, 0, 0}, .lower_limit = -1, .upper_limit = 1, .max_motor_force = 1000,
};

const sp_component sp_slider_joint_component = {
    .type = SP_TYPE(sp_slider_joint, "SliderJoint", slider_fields, .defaults = &slider_defaults,
                    .doc = "Lets the body only slide along one axis: a lift, a piston or a drawer."),
    .tracked = true,
};

static const sp_field spring_fields[] = {
    JOINT_FIELDS(sp_spring_joint),
    SP_FIELD(sp_spring_joint, stiffness, "Stiffness", .doc = "How hard it pulls Anchor back to its rest.",
             .unit = "N/m", SP_RANGE(0, STRONGEST)),
    SP_FIELD(sp_spring_joint, damping, "Damping", .doc = "How hard it resists moving.", .unit = "N·s/m",
             SP_RANGE(0, STRONGEST)),
    SP_FIELD(sp_spring_joint, angular_stiffness, "AngularStiffness",
             .doc = "How hard it turns the body back; 0 leaves it free.", .unit = "N·m/rad", SP_RANGE(0, STRONGEST)),
    SP_FIELD(sp_spring_joint, angular_damping, "AngularDamping", .doc = "How hard it resists turning.",
             .unit = "N·m·s/rad", SP_RANGE(0, STRONGEST)),
    USE_LIMITS_FIELD(sp_spring_joint),
    SP_FIELD(sp_spring_joint, lower_limit, "LowerLimit",
             .doc = "The least stretch along each of the axes that this entity had at rest.", .unit = "m",
             SP_RANGE(-LONGEST, LONGEST)),
    SP_FIELD(sp_spring_joint, upper_limit, "UpperLimit", .doc = "The greatest.", .unit = "m",
             SP_RANGE(-LONGEST, LONGEST)),
    REST_FIELDS(sp_spring_joint),
};

static const sp_spring_joint spring_defaults = {
    JOINT_DEFAULTS,           .stiffness = 100,       .damping = 1,
    .angular_stiffness = 10,  .angular_damping = 0.1, .lower_limit = {-1, -1, -1},
    .upper_limit = {1, 1, 1},
};

const sp_component sp_spring_joint_component = {
    .type = SP_TYPE(sp_spring_joint, "SpringJoint", spring_fields, .defaults = &spring_defaults,
                    .doc = "Draws the body back to its rest, along and about every axis."),
    .tracked = true,
};

static const sp_field fixed_fields[] = {JOINT_FIELDS(sp_fixed_joint), REST_FIELDS(sp_fixed_joint)};

static const sp_fixed_joint fixed_defaults = {JOINT_DEFAULTS};

const sp_component sp_fixed_joint_component = {
    .type = SP_TYPE(sp_fixed_joint, "FixedJoint", fixed_fields, .defaults = &fixed_defaults,
                    .doc = "Welds the body to another."),
    .tracked = true,
};

const sp_component *const sp_joint_components[SP_JOINT_KIND_COUNT] = {
    [SP_JOINT_HINGE] = &sp_hinge_joint_component,   [SP_JOINT_BALL] = &sp_ball_joint_component,
    [SP_JOINT_SLIDER] = &sp_slider_joint_component, [SP_JOINT_SPRING] = &sp_spring_joint_component,
    [SP_JOINT_FIXED] = &sp_fixed_joint_component,
};

static sp_vec3 unit_or(sp_vec3 axis, sp_vec3 fallback)
{
    return sp_vec3_length(axis) > 1e-9 ? sp_vec3_normalize(axis) : fallback;
}

sp_vec3 sp_joint_axis(const sp_joint *joint, sp_joint_kind kind)
{
    switch (kind) {
    case SP_JOINT_HINGE:
        return unit_or(((const sp_hinge_joint *)joint)->axis, hinge_defaults.axis);
    case SP_JOINT_BALL:
        return unit_or(((const sp_ball_joint *)joint)->axis, ball_defaults.axis);
    case SP_JOINT_SLIDER:
        return unit_or(((const sp_slider_joint *)joint)->axis, slider_defaults.axis);
    default:
        return (sp_vec3){1, 0, 0};
    }
}

bool sp_joint_break_kind(sp_world *world, sp_entity entity, sp_joint_kind kind)
{
    const sp_joint *joint = sp_get(world, entity, sp_joint_components[kind]);
    if (!joint) {
        return false;
    }
    sp_report_break(world, (sp_joint_break){sp_node_id(world, entity), joint->connected_body, kind});
    sp_remove(world, entity, sp_joint_components[kind]);
    return true;
}
