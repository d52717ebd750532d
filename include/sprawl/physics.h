/// Asking the physics world, pushing its bodies, and working its joints. Every call sees the scene as it is now,
/// with whatever has just been made or moved. A stale handle, or a number that is not finite, is an error.
#pragma once

#include <sprawl/entity.h>

/// What a query passes through, besides triggers. Zeroed, it stops at everything else.
typedef struct sp_physics_ignore {
    sp_entity entity; ///< This body, and the colliders that it carries.
    uint32_t layers;  ///< Bit N is layer N.
} sp_physics_ignore;

typedef struct sp_physics_hit {
    sp_entity entity; ///< Null if the way was free.
    sp_vec3 point, normal;
    double distance; ///< How far it got.
} sp_physics_hit;

/// The first surface on the way from one point to another. False only for bad arguments.
SP_API bool sp_physics_raycast(sp_world *world, sp_vec3 from, sp_vec3 to, sp_physics_ignore ignore, sp_physics_hit *hit,
                               sp_error *err);

/// The same for an unturned solid whose centre goes that way. A capsule's `height` leaves out its round ends.
SP_API bool sp_physics_sweep_sphere(sp_world *world, sp_vec3 from, sp_vec3 to, double radius, sp_physics_ignore ignore,
                                    sp_physics_hit *hit, sp_error *err);
SP_API bool sp_physics_sweep_box(sp_world *world, sp_vec3 from, sp_vec3 to, sp_vec3 half_size, sp_physics_ignore ignore,
                                 sp_physics_hit *hit, sp_error *err);
SP_API bool sp_physics_sweep_capsule(sp_world *world, sp_vec3 from, sp_vec3 to, double radius, double height,
                                     sp_physics_ignore ignore, sp_physics_hit *hit, sp_error *err);

/// Finds the bodies that reach into a solid, in the scene's order. Writes up to `capacity` of them to `found`, and how
/// many there are in all to `count`.
SP_API bool sp_physics_overlap_sphere(sp_world *world, sp_vec3 centre, double radius, sp_physics_ignore ignore,
                                      sp_entity *found, size_t capacity, size_t *count, sp_error *err);
SP_API bool sp_physics_overlap_box(sp_world *world, sp_vec3 centre, sp_vec3 half_size, sp_physics_ignore ignore,
                                   sp_entity *found, size_t capacity, size_t *count, sp_error *err);

/// A force (N) or a torque (N·m) acts throughout the next step, and an impulse (N·s) at once. `point` is in the world;
/// NULL is the centre of mass. They wake the body, and leave a static or kinematic one alone. No body is an error.
SP_API bool sp_physics_add_force(sp_world *world, sp_entity entity, sp_vec3 force, const sp_vec3 *point, sp_error *err);
SP_API bool sp_physics_add_impulse(sp_world *world, sp_entity entity, sp_vec3 impulse, const sp_vec3 *point,
                                   sp_error *err);
SP_API bool sp_physics_add_torque(sp_world *world, sp_entity entity, sp_vec3 torque, sp_error *err);

/// Switch the motor on: rad/s with MaxMotorImpulse, or m/s with MaxMotorForce.
SP_API bool sp_joint_set_hinge_motor(sp_world *world, sp_entity entity, double velocity, double impulse, sp_error *err);
SP_API bool sp_joint_set_slider_motor(sp_world *world, sp_entity entity, double velocity, double force, sp_error *err);

/// Removes the entity's joints, if it has any left, and reports each as broken.
SP_API bool sp_joint_break_joint(sp_world *world, sp_entity entity, sp_error *err);

typedef enum sp_physics_event_kind {
    SP_PHYSICS_CONTACT = 0,       ///< `first` and `second` have begun to touch.
    SP_PHYSICS_TRIGGER_ENTER = 1, ///< `first` is the trigger.
    SP_PHYSICS_TRIGGER_EXIT = 2,
    SP_PHYSICS_JOINT_BROKEN = 3, ///< `first` had the joint; `second` is 0 for the world.
    SP_PHYSICS_EXPLOSION = 4,    ///< `first` went off at `point`; `impulse` is its Force.
} sp_physics_event_kind;

typedef struct sp_physics_event {
    sp_physics_event_kind kind;
    sp_id first, second;   ///< Either may have been deleted.
    sp_vec3 point, normal; ///< Of a contact; the normal is the way that `first` was pushed.
    double impulse;
    double radius; ///< Of an explosion.
} sp_physics_event;

/// The events of the last tick, from index 0; NULL after the last. Borrowed until the next tick.
SP_API const sp_physics_event *sp_physics_get_event(const sp_world *world, size_t index);
