#include "road/line.h"

/// A direction is that of the chord between the points this far before and after, so it turns smoothly at a bend.
#define CHORD_REACH 1.0

void sp_line_add(sp_line *line, sp_vec3 point)
{
    if (line->count == 0) {
        sp_array_push(line, (sp_station){point, 0});
        return;
    }
    sp_station last = line->items[line->count - 1];
    double step = sp_vec2_distance(sp_on_plan(last.point), sp_on_plan(point));
    if (step >= 0.01) {
        sp_array_push(line, (sp_station){point, last.along + step});
    }
}

/// The station at the start of the segment that holds `along`.
static size_t segment_at(const sp_line *line, double along)
{
    size_t low = 0;
    for (size_t high = line->count - 1; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(line->items[middle].along <= along ? &low : &high) = middle;
    }
    return low;
}

sp_vec3 sp_line_point(const sp_line *line, double along)
{
    const sp_station *a = &line->items[segment_at(line, along)];
    return sp_vec3_lerp(a[0].point, a[1].point, sp_clamp((along - a[0].along) / (a[1].along - a[0].along), 0, 1));
}

sp_vec2 sp_line_direction(const sp_line *line, double along)
{
    along = sp_clamp(along, 0, sp_line_length(line));
    return sp_vec2_towards(sp_on_plan(sp_line_point(line, along - CHORD_REACH)),
                           sp_on_plan(sp_line_point(line, along + CHORD_REACH)));
}

sp_vec3 sp_line_beside(const sp_line *line, double along, double offset)
{
    sp_vec3 point = sp_line_point(line, along);
    if (offset == 0) {
        return point;
    }
    return sp_vec3_add_scaled(point, sp_at_height(sp_vec2_right(sp_line_direction(line, along)), 0), offset);
}

sp_nearest sp_line_nearest(const sp_line *line, sp_vec2 point)
{
    double least_square = INFINITY;
    double along = 0;
    for (const sp_station *a = line->items; a + 1 < line->items + line->count; a++) {
        double share = sp_vec2_nearest_share(sp_on_plan(a[0].point), sp_on_plan(a[1].point), point);
        sp_vec2 gap = sp_vec2_sub(sp_vec2_lerp(sp_on_plan(a[0].point), sp_on_plan(a[1].point), share), point);
        if (sp_vec2_dot(gap, gap) < least_square) {
            least_square = sp_vec2_dot(gap, gap);
            along = sp_lerp(a[0].along, a[1].along, share);
        }
    }
    return (sp_nearest){along, sqrt(least_square)};
}

void sp_line_copy(const sp_line *line, double from, double to, double offset, sp_line *copy)
{
    size_t first = segment_at(line, fmin(from, to)) + 1;
    size_t last = segment_at(line, fmax(from, to));
    sp_line_add(copy, sp_line_beside(line, from, offset));
    for (size_t i = first; i <= last; i++) {
        sp_line_add(copy, sp_line_beside(line, line->items[from < to ? i : first + last - i].along, offset));
    }
    sp_line_add(copy, sp_line_beside(line, to, offset));
}

sp_patch sp_line_patch(const sp_line *line)
{
    sp_patch patch = SP_PATCH_EMPTY;
    SP_EACH (const sp_station, station, line) {
        patch = sp_patch_with(patch, sp_on_plan(station->point));
    }
    return patch;
}

sp_vec3 sp_curve_point(const sp_vec3 controls[4], double t)
{
    sp_vec3 a = sp_vec3_lerp(controls[0], controls[1], t);
    sp_vec3 b = sp_vec3_lerp(controls[1], controls[2], t);
    sp_vec3 c = sp_vec3_lerp(controls[2], controls[3], t);
    return sp_vec3_lerp(sp_vec3_lerp(a, b, t), sp_vec3_lerp(b, c, t), t);
}
