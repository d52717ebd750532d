#include "physics/body.h"

/// Scale can take a box beyond what Bullet's margins and bounds cope with.
#define SMALLEST_HALF_SIZE 1e-3
#define LARGEST_HALF_SIZE 1e5

static const sp_field rigid_body_fields[] = {
    SP_FIELD(sp_rigid_body, mass, "Mass", .doc = "0 makes it static.", .unit = "kg", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_rigid_body, use_gravity, "UseGravity", .doc = "Whether it falls."),
    SP_FIELD(sp_rigid_body, is_kinematic, "IsKinematic",
             .doc = "It follows its Transform, pushing and carrying other bodies; nothing pushes it."),
    SP_FIELD(sp_rigid_body, velocity, "Velocity", .doc = "How fast its centre moves along the world's axes.",
             .unit = "m/s", .flags = SP_FIELD_STATE, SP_RANGE(-SP_SPEED_LIMIT, SP_SPEED_LIMIT)),
    SP_FIELD(sp_rigid_body, angular_velocity, "AngularVelocity", .doc = "How fast it turns about the world's axes.",
             .unit = "rad/s", .flags = SP_FIELD_STATE, SP_RANGE(-SP_SPEED_LIMIT, SP_SPEED_LIMIT)),
    SP_FIELD(sp_rigid_body, friction, "Friction", SP_RANGE(0, 10),
             .doc = "0 slides like ice. Of two bodies that touch, the lesser counts."),
    SP_FIELD(sp_rigid_body, restitution, "Restitution", SP_RANGE(0, 1),
             .doc = "The share of its speed that a bounce gives back. Of two bodies, the greater counts."),
    SP_FIELD(sp_rigid_body, linear_damping, "LinearDamping", .doc = "The share of its speed that it loses each second.",
             SP_RANGE(0, 1)),
    SP_FIELD(sp_rigid_body, angular_damping, "AngularDamping",
             .doc = "The share of its spin that it loses each second.", SP_RANGE(0, 1)),
    SP_FIELD(sp_rigid_body, freeze_position.x, "FreezePositionX", .doc = "It cannot move along the world's X axis."),
    SP_FIELD(sp_rigid_body, freeze_position.y, "FreezePositionY", .doc = "It cannot move along the world's Y axis."),
    SP_FIELD(sp_rigid_body, freeze_position.z, "FreezePositionZ", .doc = "It cannot move along the world's Z axis."),
    SP_FIELD(sp_rigid_body, freeze_rotation.x, "FreezeRotationX", .doc = "It cannot turn about the world's X axis."),
    SP_FIELD(sp_rigid_body, freeze_rotation.y, "FreezeRotationY", .doc = "It cannot turn about the world's Y axis."),
    SP_FIELD(sp_rigid_body, freeze_rotation.z, "FreezeRotationZ", .doc = "It cannot turn about the world's Z axis."),
    SP_FIELD(sp_rigid_body, is_grounded, "IsGrounded", .doc = "True while it rests on something.",
             .flags = SP_FIELD_STATE),
};

static const sp_rigid_body rigid_body_defaults = {
    .mass = 1,
    .use_gravity = true,
    .friction = 0.6,
    .angular_damping = 0.05,
};

const sp_component sp_rigid_body_component = {
    .type = SP_TYPE(sp_rigid_body, "RigidBody", rigid_body_fields, .defaults = &rigid_body_defaults,
                    .doc = "Lets gravity and collisions move the entity. Its collider's centre is its centre of mass."),
    .tracked = true,
};

static const sp_field box_collider_fields[] = {
    SP_FIELD(sp_box_collider, half_size, "Size", .doc = "Half of its width, height and length, before Scale.",
             .unit = "m", SP_RANGE(0, LARGEST_HALF_SIZE)),
    SP_FIELD(sp_box_collider, offset, "Offset", .doc = "Its centre relative to the entity, before Scale.", .unit = "m",
             SP_RANGE(-LARGEST_HALF_SIZE, LARGEST_HALF_SIZE)),
    SP_FIELD(sp_box_collider, is_trigger, "IsTrigger", .doc = "Bodies, wheels and rays pass through it."),
};

static const sp_box_collider box_collider_defaults = {.half_size = {0.5, 0.5, 0.5}};

const sp_component sp_box_collider_component = {
    .type = SP_TYPE(sp_box_collider, "BoxCollider", box_collider_fields, .defaults = &box_collider_defaults,
                    .doc = "A solid box. With no RigidBody it is static."),
    .tracked = true,
};

const sp_component sp_walker_component = {.type = {.name = "Walker", .size = sizeof(sp_walker)}, .tracked = true};

static double scaled_half_size(double half_size, double scale)
{
    return sp_clamp(fabs(half_size * scale), SMALLEST_HALF_SIZE, LARGEST_HALF_SIZE);
}

sp_box_collider sp_box_collider_scaled(const sp_box_collider *box, sp_vec3 scale)
{
    return (sp_box_collider){
        .half_size = {scaled_half_size(box->half_size.x, scale.x), scaled_half_size(box->half_size.y, scale.y),
                      scaled_half_size(box->half_size.z, scale.z)},
        .offset = sp_vec3_limit(sp_vec3_mul(box->offset, scale), LARGEST_HALF_SIZE),
        .is_trigger = box->is_trigger,
    };
}
