/// Turned rectangles on the plan: the ground that a car or an obstacle takes up.
#pragma once

#include "core/vec2.h"

/// Two things that are further apart in height than this pass over and under each other.
#define SP_HEADROOM 2.5

typedef struct sp_oblong {
    sp_vec3 centre; ///< On the ground.
    sp_vec2 forward;
    double half_length, half_width;
} sp_oblong;

/// How far it reaches from its centre along a direction.
static inline double sp_oblong_extent(const sp_oblong *oblong, sp_vec2 direction)
{
    return oblong->half_length * fabs(sp_vec2_dot(oblong->forward, direction)) +
           oblong->half_width * fabs(sp_vec2_cross(oblong->forward, direction));
}

static inline double sp_oblong_radius(const sp_oblong *oblong)
{
    return sp_vec2_length((sp_vec2){oblong->half_length, oblong->half_width});
}

/// Whether one of the first's own axes parts the two.
static inline bool sp_oblong_excludes(const sp_oblong *own, const sp_oblong *other)
{
    sp_vec2 gap = sp_on_plan(sp_vec3_sub(other->centre, own->centre));
    sp_vec2 right = sp_vec2_right(own->forward);
    return fabs(sp_vec2_dot(gap, right)) > own->half_width + sp_oblong_extent(other, right) ||
           fabs(sp_vec2_dot(gap, own->forward)) > own->half_length + sp_oblong_extent(other, own->forward);
}

static inline bool sp_oblongs_overlap(const sp_oblong *a, const sp_oblong *b)
{
    return fabs(a->centre.y - b->centre.y) < SP_HEADROOM && !sp_oblong_excludes(a, b) && !sp_oblong_excludes(b, a);
}
