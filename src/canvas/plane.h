/// Geometry in two dimensions: pixels, with x right and y down, so that a positive angle turns clockwise.
#pragma once

#include "core/vec2.h"
#include "reflect/type.h"

/// No size or place in pixels may be larger.
#define SP_PLANE_LIMIT 1e9

typedef struct sp_rect {
    double x, y, width, height;
} sp_rect;

/// Written as an object, and also read from a list of four.
extern const sp_type sp_rect_type;

/// Takes (x, y) to `origin` + x `right` + y `down`.
typedef struct sp_mapping {
    sp_vec2 right, down, origin;
} sp_mapping;

#define SP_MAPPING_IDENTITY ((sp_mapping){{1, 0}, {0, 1}, {0, 0}})

static inline bool sp_rect_is_empty(sp_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

/// The left and top edges are inside, and the others are not.
static inline bool sp_rect_holds(sp_rect rect, sp_vec2 point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height;
}

/// Empty if they do not overlap.
sp_rect sp_rect_common(sp_rect a, sp_rect b);

/// Without the origin.
static inline sp_vec2 sp_mapping_turn(const sp_mapping *m, sp_vec2 v)
{
    return (sp_vec2){m->right.x * v.x + m->down.x * v.y, m->right.y * v.x + m->down.y * v.y};
}

static inline sp_vec2 sp_mapping_apply(const sp_mapping *m, sp_vec2 point)
{
    return sp_vec2_add(m->origin, sp_mapping_turn(m, point));
}

/// Applies `inner` first.
static inline sp_mapping sp_mapping_combine(const sp_mapping *outer, const sp_mapping *inner)
{
    return (sp_mapping){sp_mapping_turn(outer, inner->right), sp_mapping_turn(outer, inner->down),
                        sp_mapping_apply(outer, inner->origin)};
}

/// How areas are scaled; below 0 if it mirrors.
static inline double sp_mapping_area(const sp_mapping *m)
{
    return m->right.x * m->down.y - m->right.y * m->down.x;
}

sp_mapping sp_mapping_of(sp_vec2 origin, double radians, double scale);

/// One that flattens the plane has no inverse, and gives a mapping of everything to (0, 0).
sp_mapping sp_mapping_inverse(const sp_mapping *m);

/// The upright box round what a rectangle becomes.
sp_rect sp_mapping_bound(const sp_mapping *m, sp_rect rect);
