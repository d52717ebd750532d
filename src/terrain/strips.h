/// Grades in a terrain's own space, ready to shape its ground.
#pragma once

#include "built/grading.h"
#include "core/vec2.h"
#include "model/region/region.h"

#define SP_WIDEST_BANK 40.0

/// A sloping rectangle that the ground must stay under. It has no padding, so that its bytes can be hashed.
typedef struct sp_strip {
    sp_vec2 start, forward;
    double length, half_width;
    double paved_half_width;
    double height, slope;         ///< At its start, and from there on.
    double lap_before, lap_after; ///< How far it goes on past its ends, to cover the outside of a bend.
    uint64_t flags;
} sp_strip;

enum {
    SP_STRIP_CUTS = 1 << 0,  ///< Higher ground is cut back to a bank.
    SP_STRIP_FILLS = 1 << 1, ///< Lower ground is built up to it.
    SP_STRIP_IS_FIRST = 1 << 2,
    SP_STRIP_IS_LAST = 1 << 3,
};

typedef SP_ARRAY(sp_strip) sp_strips;

/// Replaces the strips with those of a terrain at `pose`.
void sp_strips_from_grading(sp_strips *strips, const sp_grading *grading, const sp_pose *pose);

/// Round it, and `margin` more.
sp_patch sp_strip_patch(const sp_strip *strip, double margin);

/// How far along it a point is, and how far to its right.
static inline sp_vec2 sp_strip_place(const sp_strip *strip, sp_vec2 point)
{
    sp_vec2 offset = sp_vec2_sub(point, strip->start);
    return (sp_vec2){sp_vec2_dot(offset, strip->forward), sp_vec2_cross(strip->forward, offset)};
}

/// Whether any comes within `distance` of the point.
bool sp_strips_are_near(const sp_strips *strips, sp_vec2 point, double distance);

/// Whether all of an area of ground, which goes down to `lowest`, lies close under the paving of one of them.
bool sp_strips_hide(const sp_strips *strips, sp_patch area, double lowest);
