/// Vectors in two dimensions. On a plan of the world, x is X and y is Z.
#pragma once

#include "core/math.h"

static inline sp_vec2 sp_vec2_add(sp_vec2 a, sp_vec2 b)
{
    return (sp_vec2){a.x + b.x, a.y + b.y};
}

static inline sp_vec2 sp_vec2_sub(sp_vec2 a, sp_vec2 b)
{
    return (sp_vec2){a.x - b.x, a.y - b.y};
}

static inline sp_vec2 sp_vec2_scale(sp_vec2 v, double factor)
{
    return (sp_vec2){v.x * factor, v.y * factor};
}

static inline double sp_vec2_length(sp_vec2 v)
{
    return sqrt(v.x * v.x + v.y * v.y);
}

static inline sp_vec2 sp_vec2_add_scaled(sp_vec2 from, sp_vec2 direction, double factor)
{
    return (sp_vec2){from.x + direction.x * factor, from.y + direction.y * factor};
}

static inline sp_vec2 sp_vec2_lerp(sp_vec2 from, sp_vec2 to, double t)
{
    return sp_vec2_add_scaled(from, sp_vec2_sub(to, from), t);
}

static inline double sp_vec2_dot(sp_vec2 a, sp_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` is to the right of `a` on a plan.
static inline double sp_vec2_cross(sp_vec2 a, sp_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double sp_vec2_distance(sp_vec2 a, sp_vec2 b)
{
    return sp_vec2_length(sp_vec2_sub(a, b));
}

/// The zero vector stays zero.
static inline sp_vec2 sp_vec2_normalize(sp_vec2 v)
{
    double length = sp_vec2_length(v);
    return length > 0 ? sp_vec2_scale(v, 1 / length) : v;
}

static inline sp_vec2 sp_vec2_towards(sp_vec2 from, sp_vec2 to)
{
    return sp_vec2_normalize(sp_vec2_sub(to, from));
}

/// What is on the right hand of someone who faces along `v` on a plan.
static inline sp_vec2 sp_vec2_right(sp_vec2 v)
{
    return (sp_vec2){-v.y, v.x};
}

/// How far from `a` to `b`, from 0 to 1, the nearest point to `point` is.
static inline double sp_vec2_nearest_share(sp_vec2 a, sp_vec2 b, sp_vec2 point)
{
    sp_vec2 along = sp_vec2_sub(b, a);
    double reach = sp_vec2_dot(sp_vec2_sub(point, a), along);
    double whole = sp_vec2_dot(along, along);
    if (reach <= 0) {
        return 0;
    }
    return reach < whole ? reach / whole : 1;
}

static inline double sp_vec2_distance_to_segment(sp_vec2 a, sp_vec2 b, sp_vec2 point)
{
    return sp_vec2_distance(sp_vec2_lerp(a, b, sp_vec2_nearest_share(a, b, point)), point);
}

/// From the world to its plan, and back.
static inline sp_vec2 sp_on_plan(sp_vec3 point)
{
    return (sp_vec2){point.x, point.z};
}

static inline sp_vec3 sp_at_height(sp_vec2 point, double y)
{
    return (sp_vec3){point.x, y, point.y};
}

/// The turn about Y that points +Z along a direction on a plan.
static inline double sp_yaw_of(sp_vec2 direction)
{
    return atan2(direction.x, direction.y);
}
