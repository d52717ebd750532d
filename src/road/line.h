/// A line through the world, measured on the plan.
#pragma once

#include "model/region/region.h"

typedef struct sp_station {
    sp_vec3 point;
    double along; ///< From the line's start.
} sp_station;

/// A zeroed one is empty. All that reads one needs two stations at least.
typedef SP_ARRAY(sp_station) sp_line;

/// Passes over a point that is within a centimetre of the last, on the plan.
void sp_line_add(sp_line *line, sp_vec3 point);

static inline double sp_line_length(const sp_line *line)
{
    return line->items[line->count - 1].along;
}

/// These hold `along` to the line.
sp_vec3 sp_line_point(const sp_line *line, double along);
sp_vec2 sp_line_direction(const sp_line *line, double along);

/// The point `offset` to the right of the line.
sp_vec3 sp_line_beside(const sp_line *line, double along, double offset);

typedef struct sp_nearest {
    double along, distance;
} sp_nearest;

sp_nearest sp_line_nearest(const sp_line *line, sp_vec2 point);

/// Appends the stretch from `from` to `to`, which may run backwards, `offset` to the right of the line.
void sp_line_copy(const sp_line *line, double from, double to, double offset, sp_line *copy);

sp_patch sp_line_patch(const sp_line *line);

/// A point of a cubic Bezier curve.
sp_vec3 sp_curve_point(const sp_vec3 controls[4], double t);
