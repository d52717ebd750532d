#include "physics/body.h"

static const sp_field rigid_body_fields[] = {
    SP_FIELD(sp_rigid_body, mass, "Mass", .doc = "0 makes it static.", .unit = "kg", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_rigid_body, use_gravity, "UseGravity", .doc = "Whether it falls."),
    SP_FIELD(sp_rigid_body, is_kinematic, "IsKinematic",
             .doc = "It follows its Transform, pushing and carrying other bodies; nothing pushes it."),
    SP_FIELD(sp_rigid_body, velocity, "Velocity", .doc = "How fast its centre moves along the world's axes.",
             .unit = "m/s", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(-SP_SPEED_LIMIT, SP_SPEED_LIMIT)),
    SP_FIELD(sp_rigid_body, angular_velocity, "AngularVelocity", .doc = "How fast it turns about the world's axes.",
             .unit = "rad/s", .flags = SP_FIELD_STATE | SP_FIELD_FLEETING, SP_RANGE(-SP_SPEED_LIMIT, SP_SPEED_LIMIT)),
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
    SP_FIELD(sp_rigid_body, max_step_height, "MaxStepHeight", .unit = "m", SP_RANGE(0, 10),
             .doc = "It steps up onto a ledge this high, where it would have run into it."),
    SP_FIELD(sp_rigid_body, is_grounded, "IsGrounded", .doc = "True while it rests on something.",
             .flags = SP_FIELD_STATE | SP_FIELD_FLEETING),
};

static const sp_rigid_body rigid_body_defaults = {
    .mass = 1,
    .use_gravity = true,
    .friction = 0.6,
    .angular_damping = 0.05,
};

const sp_component sp_rigid_body_component = {
    .type =
        SP_TYPE(sp_rigid_body, "RigidBody", rigid_body_fields, .defaults = &rigid_body_defaults,
                .doc = "Lets gravity and collisions move the entity. Its mass is spread evenly through its colliders."),
    .tracked = true,
};

#define COLLIDER_FIELDS(collider)                                                                                      \
    SP_FIELD(collider, offset, "Offset", .doc = "Where it is relative to the entity, before Scale.", .unit = "m",      \
             SP_RANGE(-SP_LARGEST_HALF_SIZE, SP_LARGEST_HALF_SIZE)),                                                   \
        SP_FIELD(collider, is_trigger, "IsTrigger",                                                                    \
                 .doc = "It blocks nothing, and reports what enters and leaves it.")

static const sp_field box_collider_fields[] = {
    SP_FIELD(sp_box_collider, half_size, "Size", .doc = "Half of its width, height and length, before Scale.",
             .unit = "m", SP_RANGE(0, SP_LARGEST_HALF_SIZE)),
    COLLIDER_FIELDS(sp_box_collider),
};

static const sp_box_collider box_collider_defaults = {.half_size = {0.5, 0.5, 0.5}};

const sp_component sp_box_collider_component = {
    .type = SP_TYPE(sp_box_collider, "BoxCollider", box_collider_fields, .defaults = &box_collider_defaults,
                    .doc = "A solid box. With no RigidBody it is static."),
    .tracked = true,
};

static const sp_field sphere_collider_fields[] = {
    SP_FIELD(sp_sphere_collider, radius, "Radius", .doc = "Before Scale, whose largest axis counts.", .unit = "m",
             SP_RANGE(0, SP_LARGEST_HALF_SIZE)),
    COLLIDER_FIELDS(sp_sphere_collider),
};

static const sp_sphere_collider sphere_collider_defaults = {.radius = 0.5};

const sp_component sp_sphere_collider_component = {
    .type = SP_TYPE(sp_sphere_collider, "SphereCollider", sphere_collider_fields, .defaults = &sphere_collider_defaults,
                    .doc = "A solid ball. With no RigidBody it is static."),
    .tracked = true,
};

static const sp_field capsule_collider_fields[] = {
    SP_FIELD(sp_capsule_collider, radius, "Radius", .doc = "Before Scale, of which the larger of X and Z counts.",
             .unit = "m", SP_RANGE(0, SP_LARGEST_HALF_SIZE)),
    SP_FIELD(sp_capsule_collider, height, "Height", .doc = "Of the cylinder between its round ends, before Scale.",
             .unit = "m", SP_RANGE(0, SP_LARGEST_HALF_SIZE)),
    COLLIDER_FIELDS(sp_capsule_collider),
};

static const sp_capsule_collider capsule_collider_defaults = {.radius = 0.5, .height = 1};

const sp_component sp_capsule_collider_component = {
    .type =
        SP_TYPE(sp_capsule_collider, "CapsuleCollider", capsule_collider_fields, .defaults = &capsule_collider_defaults,
                .doc = "A solid capsule along Y. With no RigidBody it is static."),
    .tracked = true,
};

static const sp_field mesh_collider_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, sp_mesh_collider, file_path, "FilePath", .asset = SP_ASSET_MODEL,
                .doc = "The shape. Empty takes the entity's Mesh."),
    SP_FIELD(sp_mesh_collider, convex, "Convex", .doc = "Uses the convex hull even where triangles would do."),
    COLLIDER_FIELDS(sp_mesh_collider),
};

static const sp_mesh_collider mesh_collider_defaults = {0};

const sp_component sp_mesh_collider_component = {
    .type = SP_TYPE(sp_mesh_collider, "MeshCollider", mesh_collider_fields, .defaults = &mesh_collider_defaults,
                    .doc = "A mesh's triangles; or, on a dynamic body or as a trigger, its convex hull."),
    .tracked = true,
};

const sp_component sp_walker_component = {.type = {.name = "Walker", .size = sizeof(sp_walker)}, .tracked = true};

double sp_scaled_half_size(double half_size, double scale)
{
    return sp_clamp(fabs(half_size * scale), SP_SMALLEST_HALF_SIZE, SP_LARGEST_HALF_SIZE);
}

sp_box_collider sp_box_collider_scaled(const sp_box_collider *box, sp_vec3 scale)
{
    return (sp_box_collider){
        .half_size = {sp_scaled_half_size(box->half_size.x, scale.x), sp_scaled_half_size(box->half_size.y, scale.y),
                      sp_scaled_half_size(box->half_size.z, scale.z)},
        .offset = sp_vec3_limit(sp_vec3_mul(box->offset, scale), SP_LARGEST_HALF_SIZE),
        .is_trigger = box->is_trigger,
    };
}

const sp_component sp_slight_component = {.type = {.name = "Slight"}, .tracked = true};
const sp_component sp_dormant_component = {.type = {.name = "Dormant"}, .tracked = true};

bool sp_body_can_fall(const sp_world *world, sp_entity entity)
{
    const sp_rigid_body *body = sp_get(world, entity, &sp_rigid_body_component);
    return (body && !body->is_kinematic && body->mass > 0) || sp_has(world, entity, &sp_walker_component);
}
