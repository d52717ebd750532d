/// The components that make an entity solid. All are tracked: write them through sp_modify.
#pragma once

#include "ecs/world.h"

/// No body is faster than this along an axis, in m/s, or about one, in rad/s.
#define SP_SPEED_LIMIT 1e4

/// Scale can take a collider beyond what Bullet's margins and bounds cope with.
#define SP_SMALLEST_HALF_SIZE 1e-3
#define SP_LARGEST_HALF_SIZE 1e5

typedef struct sp_axis_locks {
    bool x, y, z;
} sp_axis_locks;

typedef struct sp_rigid_body {
    double mass;
    bool use_gravity, is_kinematic;
    sp_vec3 velocity, angular_velocity;
    double friction, restitution;
    double linear_damping, angular_damping;
    sp_axis_locks freeze_position, freeze_rotation;
    double max_step_height;
    bool is_grounded;
} sp_rigid_body;

extern const sp_component sp_rigid_body_component;

typedef struct sp_box_collider {
    sp_vec3 half_size, offset;
    bool is_trigger;
} sp_box_collider;

extern const sp_component sp_box_collider_component;

typedef struct sp_sphere_collider {
    double radius;
    sp_vec3 offset;
    bool is_trigger;
} sp_sphere_collider;

extern const sp_component sp_sphere_collider_component;

typedef struct sp_capsule_collider {
    double radius, height;
    sp_vec3 offset;
    bool is_trigger;
} sp_capsule_collider;

extern const sp_component sp_capsule_collider_component;

struct sp_model;

/// Whether a frame of a model is no part of its collider.
typedef bool sp_frame_filter(const struct sp_model *model, int frame);

typedef struct sp_mesh_collider {
    char *file_path;
    bool convex;
    sp_vec3 offset;
    bool is_trigger;
    sp_frame_filter *omits; ///< Not a field: a vehicle sets it, to leave out its wheels.
} sp_mesh_collider;

extern const sp_component sp_mesh_collider_component;

/// An upright capsule with no friction or weight, which its owner moves by setting its velocity.
/// It takes the place of the entity's RigidBody and collider, and ignores Scale.
typedef struct sp_walker {
    double radius;
    double bottom, top; ///< Heights above the entity's position.
    double mass;
    bool enabled;     ///< If not, the entity has no body.
    sp_vec3 velocity; ///< After a step, what collisions have left of it.
} sp_walker;

/// Unregistered: its owner keeps whatever must be saved.
extern const sp_component sp_walker_component;

/// Unregistered, with no data: for now the entity has no body, and stays where it is with the velocity that it had.
extern const sp_component sp_dormant_component;

/// Unregistered, with no data: the body meets only what is static, and its own kind. Queries pass through it.
extern const sp_component sp_slight_component;

/// Whether it is a character or a dynamic body, dormant or not.
bool sp_body_can_fall(const sp_world *world, sp_entity entity);

double sp_scaled_half_size(double half_size, double scale);

/// The collider's half-size, and its centre's offset along the entity's axes, in metres under `scale`.
sp_box_collider sp_box_collider_scaled(const sp_box_collider *box, sp_vec3 scale);
