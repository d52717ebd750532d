/// Areas on a plan, of any shape, to about a millimetre. Any thread may use these.
#pragma once

#include "core/array.h"
#include "core/vec2.h"
#include "model/region/bridge.h"

/// A closed outline, whose last point is not its first again; or an open line.
typedef SP_ARRAY(sp_vec2) sp_ring;

/// The inside is on the right hand of each ring, so outlines have positive areas and holes negative ones.
/// A zeroed region is empty.
typedef SP_ARRAY(sp_ring) sp_region;

typedef struct sp_patch {
    sp_vec2 min, max;
} sp_patch;

#define SP_PATCH_EMPTY ((sp_patch){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

sp_patch sp_patch_with(sp_patch patch, sp_vec2 point);
sp_patch sp_patch_grown(sp_patch patch, double margin);

static inline bool sp_patches_meet(sp_patch a, sp_patch b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

double sp_ring_area(const sp_vec2 *points, size_t count);

void sp_region_deinit(sp_region *region);

/// Deinitialises `*region`, and puts `next` in its place.
void sp_region_replace(sp_region *region, sp_region next);

/// Adds an outline that may run either way round. Outlines may overlap until the region is next combined.
void sp_region_add_outline(sp_region *region, const sp_vec2 *points, size_t count);

sp_region sp_region_of_patch(sp_patch patch);

/// Moves the rings of `more` into the region, with no uniting.
void sp_region_take(sp_region *region, sp_region *more);

/// Adds all that is within `half_width` of a line, as far as its ends.
void sp_region_add_stroke(sp_region *region, const sp_vec2 *points, size_t count, double half_width);

/// `b` may be NULL. The result's rings never cross.
sp_region sp_region_combine(sp_region_op op, const sp_region *a, const sp_region *b);
sp_region sp_region_within(const sp_region *region, sp_patch patch);

/// A negative distance shrinks it.
sp_region sp_region_grown(const sp_region *region, double distance, sp_region_corner corner);

double sp_region_area(const sp_region *region);
sp_patch sp_region_patch(const sp_region *region);
bool sp_region_contains(const sp_region *region, sp_vec2 point);

/// Appends three corners for each triangle of a region whose rings do not cross, in the order that faces up.
void sp_region_triangulate(const sp_region *region, sp_ring *corners);
