/// Bullet in C terms. It knows nothing of components, and trusts its numbers to be finite and its sizes above 0.
#pragma once

#include "physics/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sp_bullet sp_bullet;
typedef struct sp_bullet_body sp_bullet_body;

/// Where a shape's centre is, and how it is turned.
typedef struct sp_bullet_frame {
    sp_vec3 position;
    double x, y, z, w;
} sp_bullet_frame;

/// What a body is for as long as it lasts.
typedef struct sp_bullet_form {
    sp_entity entity;
    sp_entity carrier; ///< Bodies with one carrier pass through each other. Usually the entity itself.
    sp_body_kind kind;
    sp_shape shape;
    bool solid;                     ///< If not, nothing touches it and no query finds it.
    uint32_t layer, ignored_layers; ///< As bits.
} sp_bullet_form;

/// What may change. Of two bodies that touch, the lesser friction and the greater restitution count.
typedef struct sp_bullet_tuning {
    double friction, restitution;
    double grip; ///< Scales the friction of whatever touches it.
    double mass; ///< This and the rest are for bodies that forces move.
    bool falls;
    double linear_damping, angular_damping;
    sp_vec3 linear_freedom, angular_freedom; ///< 1 on each free axis and 0 on each frozen one.
} sp_bullet_tuning;

sp_bullet *sp_bullet_create(void);

/// Its bodies must have been destroyed.
void sp_bullet_destroy(sp_bullet *bullet);

/// Advances by `count` steps of `seconds` each. Only bodies that are awake take part.
void sp_bullet_step(sp_bullet *bullet, double gravity_y, double seconds, int count);

/// The bodies that forces move and that are awake, in the order in which they woke. Those that fell asleep in the
/// last step stay listed until sp_bullet_drop_sleepers.
size_t sp_bullet_awake_count(const sp_bullet *bullet);
sp_entity sp_bullet_awake_entity(const sp_bullet *bullet, size_t index);
void sp_bullet_drop_sleepers(sp_bullet *bullet);

/// Making, placing and destroying a body wakes whatever might have rested on it.
sp_bullet_body *sp_bullet_body_create(sp_bullet *bullet, const sp_bullet_form *form, const sp_bullet_frame *frame);
void sp_bullet_body_destroy(sp_bullet *bullet, sp_bullet_body *body);
void sp_bullet_body_place(sp_bullet *bullet, sp_bullet_body *body, const sp_bullet_frame *frame);

/// Places a kinematic body, which for the next step drags and pushes others as if it had taken `seconds` to get there.
void sp_bullet_body_glide(sp_bullet *bullet, sp_bullet_body *body, const sp_bullet_frame *frame, double seconds);

void sp_bullet_body_tune(sp_bullet_body *body, const sp_bullet_tuning *tuning);
void sp_bullet_body_set_velocity(sp_bullet_body *body, sp_vec3 linear, sp_vec3 angular);
void sp_bullet_body_wake(sp_bullet *bullet, sp_bullet_body *body);

/// Acts throughout the next sp_bullet_step, on a body that is awake.
void sp_bullet_body_push(sp_bullet_body *body, sp_vec3 force, sp_vec3 torque);

/// What an impulse at a point of the world would add to its velocity and its spin.
void sp_bullet_body_response(const sp_bullet_body *body, sp_vec3 impulse, sp_vec3 point, sp_vec3 *linear,
                             sp_vec3 *angular);

sp_bullet_frame sp_bullet_body_frame(const sp_bullet_body *body);
sp_motion sp_bullet_body_motion(const sp_bullet_body *body);

/// Whether something touched it from below in its last step.
bool sp_bullet_body_is_supported(const sp_bullet_body *body);

bool sp_bullet_ray(sp_bullet *bullet, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit);
bool sp_bullet_sweep(sp_bullet *bullet, const sp_shape *shape, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit);
bool sp_bullet_overlaps(sp_bullet *bullet, const sp_shape *shape, sp_vec3 centre, sp_filter filter);

#ifdef __cplusplus
}
#endif
