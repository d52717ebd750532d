/// Bullet in C terms. It knows nothing of components, and trusts its numbers to be finite and its sizes above 0.
#pragma once

#include "physics/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A kinematic body that moves faster than this, in m/s, was teleported.
#define SP_FASTEST_GLIDE 150.0

typedef struct sp_bullet sp_bullet;
typedef struct sp_bullet_body sp_bullet_body;

/// Where a shape's centre is, and how it is turned.
typedef struct sp_bullet_frame {
    sp_vec3 position;
    double x, y, z, w;
} sp_bullet_frame;

/// Borrowed for as long as a body has it.
typedef struct sp_bullet_mesh {
    const float *positions;
    size_t stride, vertex_count; ///< The stride is in bytes.
    const uint32_t *indices;
    size_t triangle_count;
    sp_vec3 centre; ///< Of its volume.
    double volume;
    struct sp_bullet_tree *tree; ///< What a body needs to have its triangles, and not their hull.
} sp_bullet_mesh;

/// Any thread may call these.
struct sp_bullet_tree *sp_bullet_tree_create(const sp_bullet_mesh *mesh);
void sp_bullet_tree_destroy(struct sp_bullet_tree *tree);

/// One of the solids that a body is made of.
typedef struct sp_bullet_part {
    sp_shape shape;             ///< SP_SHAPE_COMPLEX for a mesh, whose `half_size` is then its scale.
    sp_bullet_frame frame;      ///< From the body's centre, along the body's axes.
    const sp_bullet_mesh *mesh; ///< A hull has the mesh's centre at `frame`; triangles have its origin there.
    bool hull;
    double volume;
} sp_bullet_part;

/// What a body is for as long as it lasts.
typedef struct sp_bullet_form {
    sp_entity entity;
    sp_entity carrier; ///< Bodies with one carrier pass through each other. Usually the entity itself.
    sp_body_kind kind;
    sp_shape shape;                 ///< SP_SHAPE_COMPLEX unless it is one plain solid.
    bool senses;                    ///< It is a trigger, which only sp_bullet_crossings finds.
    bool solid;                     ///< If not, nothing touches it and no query finds it.
    bool slight;                    ///< It meets only static bodies and other slight ones, and no query finds it.
    uint32_t layer, ignored_layers; ///< As bits.
    double legs;                    ///< From its feet or tyres up to its shape, along its own Y.
} sp_bullet_form;

/// A joint keeps two frames together, but for the freedom that its kind leaves. Their X is its axis.
typedef struct sp_bullet_joint_desc {
    sp_joint_kind kind;
    sp_bullet_frame own, other; ///< Each from its body's centre, along its body's axes.
    bool collides;
    double breaking_impulse; ///< 0 for none.
    bool limited;
    sp_vec3 lower, upper; ///< Hinge and slider: in x. Ball: the twist in x, and the swing in upper.y. Spring: all.
    double motor_speed, motor_force;
    double stiffness, damping, angular_stiffness, angular_damping;
} sp_bullet_joint_desc;

typedef struct sp_bullet_joint_report {
    uint64_t key;
    double position; ///< A hinge's angle, or a slider's offset.
    bool broken;
} sp_bullet_joint_report;

/// What may change. Of two bodies that touch, the lesser friction and the greater restitution count.
typedef struct sp_bullet_tuning {
    double friction, restitution;
    double grip; ///< Scales the friction of whatever touches it.
    double mass; ///< This and the rest are for bodies that forces move.
    bool falls;
    double step_height;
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
sp_bullet_body *sp_bullet_body_create(sp_bullet *bullet, const sp_bullet_form *form, const sp_bullet_frame *frame,
                                      const sp_bullet_part *parts, size_t part_count);
void sp_bullet_body_destroy(sp_bullet *bullet, sp_bullet_body *body);
void sp_bullet_body_place(sp_bullet *bullet, sp_bullet_body *body, const sp_bullet_frame *frame);

/// Places a kinematic body, which for the next step drags and pushes others as if it had taken `seconds` to get there
/// from where it was at the last.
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

/// Of a ball about its centre that holds it.
double sp_bullet_body_radius(const sp_bullet_body *body);

/// Whether something touched it from below in its last step.
bool sp_bullet_body_is_supported(const sp_bullet_body *body);

bool sp_bullet_ray(sp_bullet *bullet, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit);
bool sp_bullet_sweep(sp_bullet *bullet, const sp_shape *shape, sp_vec3 from, sp_vec3 to, sp_filter filter, sp_hit *hit);
bool sp_bullet_overlaps(sp_bullet *bullet, const sp_shape *shape, sp_vec3 centre, sp_filter filter);

/// From a point to the nearest of the body's convex parts; 0 inside one.
double sp_bullet_body_distance(const sp_bullet_body *body, sp_vec3 point);

typedef void sp_bullet_found_fn(void *context, sp_entity entity);

/// Reports every body that the shape is inside, once each.
void sp_bullet_each_overlap(sp_bullet *bullet, const sp_shape *shape, sp_vec3 centre, sp_filter filter,
                            sp_bullet_found_fn *found, void *context);

/// For a trigger, reports the solid bodies in it that can move. For such a body, reports the triggers that it is in,
/// or went right through in the last step.
void sp_bullet_crossings(sp_bullet *bullet, sp_bullet_body *body, sp_bullet_found_fn *found, void *context);

/// Reports the bodies that rest or stand directly on this one.
void sp_bullet_each_load(sp_bullet *bullet, sp_bullet_body *body, sp_bullet_found_fn *found, void *context);

/// Makes its legs reach down to a point of the world, and returns their length.
double sp_bullet_body_stand_on(sp_bullet_body *body, sp_vec3 point);

/// Is told of a solid, and then of its corners, three to a triangle.
typedef struct sp_bullet_triangle_sink {
    void (*piece)(void *context, sp_entity entity, bool is_convex);
    void (*corner)(void *context, sp_vec3 corner);
    void *context;
} sp_bullet_triangle_sink;

/// Reports the static bodies that reach into a box, but for those that layer 0 passes through.
void sp_bullet_each_static(sp_bullet *bullet, sp_vec3 low, sp_vec3 high, const sp_bullet_triangle_sink *sink);

void sp_bullet_body_bounds(const sp_bullet_body *body, sp_vec3 *low, sp_vec3 *high);

/// Wakes the bodies whose bounds reach into a box.
void sp_bullet_wake_within(sp_bullet *bullet, sp_vec3 low, sp_vec3 high);

sp_immersion sp_bullet_body_immersion(const sp_bullet_body *body, double surface_y);

typedef struct sp_bullet_contact {
    sp_entity first, second;
    sp_vec3 point, normal;
    double impulse;
} sp_bullet_contact;

/// The pairs that began to touch, or struck again, in the last sp_bullet_step; borrowed until the next.
const sp_bullet_contact *sp_bullet_contacts(const sp_bullet *bullet, size_t *count);

/// Makes or replaces the joint with this key. `other` is NULL for the world. Both bodies wake.
void sp_bullet_joint_set(sp_bullet *bullet, uint64_t key, sp_bullet_body *own, sp_bullet_body *other,
                         const sp_bullet_joint_desc *desc);
void sp_bullet_joint_remove(sp_bullet *bullet, uint64_t key);

/// One of a body's joints, and what is at its other end: the null entity for the world. False after the last.
bool sp_bullet_body_joint(const sp_bullet_body *body, size_t index, uint64_t *key, sp_entity *partner);

/// A joint goes when either of its bodies does. This yields the key of each such joint once.
bool sp_bullet_next_lost_joint(sp_bullet *bullet, uint64_t *key);

/// The joints that were awake in the last sp_bullet_step; borrowed until the next.
const sp_bullet_joint_report *sp_bullet_joint_reports(const sp_bullet *bullet, size_t *count);

#ifdef __cplusplus
}
#endif
