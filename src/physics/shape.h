/// The plain data of bodies and queries. The Bullet bridge reads it too, so it is also valid C++.
#pragma once

#include <sprawl/base.h>

typedef enum sp_shape_kind {
    SP_SHAPE_BOX,
    SP_SHAPE_SPHERE,
    SP_SHAPE_CAPSULE, ///< Along Y.
    SP_SHAPE_COMPLEX, ///< Of a body, never of a query: a mesh, or several solids.
} sp_shape_kind;

/// A solid about its centre, given by the box that holds it. A sphere's or capsule's radius is `half_size.x`.
typedef struct sp_shape {
    sp_shape_kind kind;
    sp_vec3 half_size;
} sp_shape;

/// The kinds of body, as bits of a filter.
typedef enum sp_body_kind {
    SP_BODY_STATIC = 1 << 0,
    SP_BODY_KINEMATIC = 1 << 1,
    SP_BODY_DYNAMIC = 1 << 2,
    SP_BODY_WALKER = 1 << 3,
    SP_BODY_MOVABLE = SP_BODY_KINEMATIC | SP_BODY_DYNAMIC | SP_BODY_WALKER,
} sp_body_kind;

/// What a query passes through, besides triggers. Zeroed, it stops at everything else.
typedef struct sp_filter {
    sp_entity ignore;       ///< This body, and the colliders that it carries.
    unsigned ignore_kinds;  ///< Bits of sp_body_kind.
    uint32_t ignore_layers; ///< Bit N is layer N.
} sp_filter;

typedef struct sp_hit {
    sp_entity entity;
    double fraction; ///< How much of the way was free, 0..1.
    sp_vec3 point, normal;
    sp_vec3 velocity; ///< Of the surface at that point.
    double grip;      ///< Its Surface's, or 1.
} sp_hit;

/// How a body moves, and how it answers a push.
typedef struct sp_motion {
    sp_vec3 centre; ///< Of mass.
    sp_vec3 velocity, angular_velocity;
    double inverse_mass;     ///< 0 if forces do not move it.
    sp_vec3 inverse_inertia; ///< About its own axes.
} sp_motion;

/// How much of a body is below a level.
typedef struct sp_immersion {
    double volume, whole_volume;
    sp_vec3 centre; ///< Of the part that is below.
} sp_immersion;

typedef enum sp_joint_kind {
    SP_JOINT_HINGE,
    SP_JOINT_BALL,
    SP_JOINT_SLIDER,
    SP_JOINT_SPRING,
    SP_JOINT_FIXED,
    SP_JOINT_KIND_COUNT,
} sp_joint_kind;
