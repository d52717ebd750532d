/// The simulation's vectors and rotations, in doubles. cglm, which has only floats, serves the renderer.
#pragma once

#include <sprawl/base.h>

#include <math.h>

#define SP_PI 3.14159265358979323846

/// A rotation; always of unit length.
typedef struct sp_quat {
    double x, y, z, w;
} sp_quat;

/// Scale, then rotation, then position.
typedef struct sp_pose {
    sp_vec3 position;
    sp_quat rotation;
    sp_vec3 scale;
} sp_pose;

#define SP_QUAT_IDENTITY ((sp_quat){0, 0, 0, 1})
#define SP_POSE_IDENTITY ((sp_pose){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define SP_UP ((sp_vec3){0, 1, 0})

static inline double sp_radians(double degrees)
{
    return degrees * (SP_PI / 180.0);
}

static inline double sp_degrees(double radians)
{
    return radians * (180.0 / SP_PI);
}

static inline double sp_clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

static inline double sp_lerp(double from, double to, double t)
{
    return from + (to - from) * t;
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
static inline double sp_ease_between(double value, double from, double to)
{
    double t = sp_clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

/// Steps towards a target without passing it.
static inline double sp_approach(double from, double to, double max_step)
{
    return from + sp_clamp(to - from, -max_step, max_step);
}

/// The same angle in [-pi, pi].
static inline double sp_wrap_angle(double radians)
{
    return remainder(radians, 2.0 * SP_PI);
}

static inline sp_vec3 sp_vec3_add(sp_vec3 a, sp_vec3 b)
{
    return (sp_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sp_vec3 sp_vec3_sub(sp_vec3 a, sp_vec3 b)
{
    return (sp_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sp_vec3 sp_vec3_mul(sp_vec3 a, sp_vec3 b)
{
    return (sp_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline sp_vec3 sp_vec3_scale(sp_vec3 v, double factor)
{
    return (sp_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline sp_vec3 sp_vec3_add_scaled(sp_vec3 from, sp_vec3 direction, double factor)
{
    return sp_vec3_add(from, sp_vec3_scale(direction, factor));
}

static inline double sp_vec3_dot(sp_vec3 a, sp_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sp_vec3 sp_vec3_cross(sp_vec3 a, sp_vec3 b)
{
    return (sp_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double sp_vec3_length(sp_vec3 v)
{
    return sqrt(sp_vec3_dot(v, v));
}

static inline double sp_vec3_distance(sp_vec3 a, sp_vec3 b)
{
    return sp_vec3_length(sp_vec3_sub(a, b));
}

/// The zero vector stays zero.
static inline sp_vec3 sp_vec3_normalize(sp_vec3 v)
{
    double length = sp_vec3_length(v);
    return length > 0 ? sp_vec3_scale(v, 1.0 / length) : v;
}

static inline sp_vec3 sp_vec3_lerp(sp_vec3 from, sp_vec3 to, double t)
{
    return sp_vec3_add_scaled(from, sp_vec3_sub(to, from), t);
}

/// Brings each axis into [-limit, limit].
static inline sp_vec3 sp_vec3_limit(sp_vec3 v, double limit)
{
    return (sp_vec3){sp_clamp(v.x, -limit, limit), sp_clamp(v.y, -limit, limit), sp_clamp(v.z, -limit, limit)};
}

static inline bool sp_vec3_equal(sp_vec3 a, sp_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool sp_quat_equal(sp_quat a, sp_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline sp_quat sp_quat_inverse(sp_quat q)
{
    return (sp_quat){-q.x, -q.y, -q.z, q.w};
}

static inline sp_vec3 sp_quat_rotate(sp_quat q, sp_vec3 v)
{
    sp_vec3 axis = {q.x, q.y, q.z};
    sp_vec3 twice_cross = sp_vec3_scale(sp_vec3_cross(axis, v), 2.0);
    return sp_vec3_add(sp_vec3_add_scaled(v, twice_cross, q.w), sp_vec3_cross(axis, twice_cross));
}

/// Turns by `b` first, then by `a`.
sp_quat sp_quat_mul(sp_quat a, sp_quat b);

/// A zero quaternion becomes the identity.
sp_quat sp_quat_normalize(sp_quat q);

/// `axis` has unit length.
sp_quat sp_quat_from_axis(sp_vec3 axis, double radians);

/// Pitch, yaw and roll in radians, as Ry * Rx * Rz.
sp_quat sp_quat_from_euler(sp_vec3 radians);
sp_vec3 sp_quat_to_euler(sp_quat q);

/// The level rotation that points -Z, a camera's or a light's front, along `direction`.
sp_quat sp_quat_look(sp_vec3 direction);

/// Blends by the shorter way round.
sp_quat sp_quat_slerp(sp_quat from, sp_quat to, double t);

sp_vec3 sp_pose_apply(const sp_pose *pose, sp_vec3 point);

/// Undoes sp_pose_apply. An axis whose scale is 0 gives 0.
sp_vec3 sp_pose_unapply(const sp_pose *pose, sp_vec3 point);

/// Scales multiply axis by axis, so a turned child of an unevenly scaled parent is never sheared.
sp_pose sp_pose_combine(const sp_pose *parent, const sp_pose *local);

sp_pose sp_pose_lerp(const sp_pose *from, const sp_pose *to, double t);
bool sp_pose_equal(const sp_pose *a, const sp_pose *b);
