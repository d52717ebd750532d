/// Boxes whose sides follow the axes.
#pragma once

#include "core/math.h"

typedef struct sp_bounds {
    sp_vec3 min, max;
} sp_bounds;

/// Holds nothing; joining it to a box gives that box.
#define SP_BOUNDS_EMPTY ((sp_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/// fmin and fmax are library calls, for the sake of NaN; culling cannot afford them.
static inline double sp_lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double sp_greater(double a, double b)
{
    return a > b ? a : b;
}

static inline bool sp_bounds_is_empty(const sp_bounds *bounds)
{
    return bounds->min.x > bounds->max.x;
}

static inline sp_bounds sp_bounds_around(sp_vec3 centre, sp_vec3 half_size)
{
    return (sp_bounds){sp_vec3_sub(centre, half_size), sp_vec3_add(centre, half_size)};
}

static inline sp_vec3 sp_bounds_centre(const sp_bounds *bounds)
{
    return sp_vec3_scale(sp_vec3_add(bounds->min, bounds->max), 0.5);
}

static inline sp_vec3 sp_bounds_half_size(const sp_bounds *bounds)
{
    return sp_vec3_scale(sp_vec3_sub(bounds->max, bounds->min), 0.5);
}

static inline bool sp_bounds_meet_on_plan(const sp_bounds *a, const sp_bounds *b)
{
    return a->max.x >= b->min.x && a->min.x <= b->max.x && a->max.z >= b->min.z && a->min.z <= b->max.z;
}

static inline sp_bounds sp_bounds_join(sp_bounds a, sp_bounds b)
{
    return (sp_bounds){
        {sp_lesser(a.min.x, b.min.x), sp_lesser(a.min.y, b.min.y), sp_lesser(a.min.z, b.min.z)},
        {sp_greater(a.max.x, b.max.x), sp_greater(a.max.y, b.max.y), sp_greater(a.max.z, b.max.z)},
    };
}

/// 0 for a point inside.
static inline double sp_bounds_distance(const sp_bounds *bounds, sp_vec3 point)
{
    sp_vec3 outside = {
        sp_greater(0, sp_greater(bounds->min.x - point.x, point.x - bounds->max.x)),
        sp_greater(0, sp_greater(bounds->min.y - point.y, point.y - bounds->max.y)),
        sp_greater(0, sp_greater(bounds->min.z - point.z, point.z - bounds->max.z)),
    };
    return sp_vec3_length(outside);
}

/// How far a box reaches from its centre along `direction`.
static inline double sp_box_reach(sp_vec3 half_size, sp_vec3 direction)
{
    return half_size.x * fabs(direction.x) + half_size.y * fabs(direction.y) + half_size.z * fabs(direction.z);
}

/// The box around `local` once it is posed.
sp_bounds sp_bounds_posed(const sp_bounds *local, const sp_pose *pose);
