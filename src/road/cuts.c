// Where courses cross, and where one ends on another.
#include "road/course.h"

#include "model/region/grid.h"

/// Roads that are further apart in height than this pass each other.
#define LEAST_HEADROOM 1.5

/// An end snaps to a road that is this near, or to one whose kerbs it lies between.
#define SNAP_DISTANCE 2.0
#define WIDEST_SNAP 30.0

typedef struct segment {
    uint32_t course;
    const sp_station *start;
} segment;

typedef struct finder {
    const sp_courses *courses;
    SP_ARRAY(segment) segments;
    sp_grid grid;
    sp_numbers near;
} finder;

static sp_patch patch_of(const segment *s)
{
    return sp_patch_between(sp_on_plan(s->start[0].point), sp_on_plan(s->start[1].point));
}

static sp_cut cut_at(const segment *s, double share)
{
    return (sp_cut){s->course, sp_lerp(s->start[0].along, s->start[1].along, share),
                    sp_vec3_lerp(s->start[0].point, s->start[1].point, share)};
}

static bool is_on_segment(double share)
{
    return share > -1e-6 && share < 1 + 1e-6;
}

static void try_crossing(const segment *a, const segment *b, sp_cuts *cuts)
{
    sp_vec2 along_a = sp_on_plan(sp_vec3_sub(a->start[1].point, a->start[0].point));
    sp_vec2 along_b = sp_on_plan(sp_vec3_sub(b->start[1].point, b->start[0].point));
    sp_vec2 gap = sp_on_plan(sp_vec3_sub(b->start[0].point, a->start[0].point));
    double turn = sp_vec2_cross(along_a, along_b);
    if (fabs(turn) < 1e-6 || (a->course == b->course && b->start <= a->start + 1)) {
        return;
    }
    double share_a = sp_vec2_cross(gap, along_b) / turn;
    double share_b = sp_vec2_cross(gap, along_a) / turn;
    sp_cut on_a = cut_at(a, share_a);
    sp_cut on_b = cut_at(b, share_b);
    if (is_on_segment(share_a) && is_on_segment(share_b) && fabs(on_a.point.y - on_b.point.y) < LEAST_HEADROOM) {
        on_b.point = on_a.point;
        sp_array_push(cuts, on_a);
        sp_array_push(cuts, on_b);
    }
}

/// The nearest place on another road, or further along its own, that an end snaps to. False if there is none.
static bool find_landing(finder *f, const sp_cut *end, sp_cut *landing)
{
    double least = INFINITY;
    sp_vec2 point = sp_on_plan(end->point);
    sp_grid_find(&f->grid, sp_patch_around(point, WIDEST_SNAP), &f->near);
    SP_EACH (const uint32_t, number, &f->near) {
        const segment *s = &f->segments.items[*number];
        sp_cut place =
            cut_at(s, sp_vec2_nearest_share(sp_on_plan(s->start[0].point), sp_on_plan(s->start[1].point), point));
        double distance = sp_vec2_distance(sp_on_plan(place.point), point);
        double reach = fmax(sp_road_half_width(&f->courses->items[s->course].road->profile), SNAP_DISTANCE);
        bool is_itself = s->course == end->course && fabs(place.along - end->along) < 4 * reach;
        if (!is_itself && distance < fmin(reach, least) && fabs(place.point.y - end->point.y) < LEAST_HEADROOM) {
            least = distance;
            *landing = place;
        }
    }
    return isfinite(least);
}

static void add_end(finder *f, sp_cut end, sp_cuts *cuts)
{
    sp_cut landing = {0};
    if (find_landing(f, &end, &landing)) {
        // Of two ends that face each other across a gap, only the later road's moves.
        double length = sp_line_length(&f->courses->items[landing.course].line);
        bool is_later_end = landing.course > end.course && fmin(landing.along, length - landing.along) < SNAP_DISTANCE;
        landing.point = is_later_end ? end.point : landing.point;
        end.point = landing.point;
        sp_array_push(cuts, landing);
    }
    sp_array_push(cuts, end);
}

void sp_courses_find_cuts(const sp_courses *courses, sp_cuts *cuts)
{
    finder f = {.courses = courses, .grid.cell_size = 32};
    for (uint32_t i = 0; i < courses->count; i++) {
        const sp_line *line = &courses->items[i].line;
        for (size_t k = 0; k + 1 < line->count; k++) {
            segment s = {i, &line->items[k]};
            sp_grid_find(&f.grid, sp_patch_grown(patch_of(&s), 0.001), &f.near);
            SP_EACH (const uint32_t, earlier, &f.near) {
                try_crossing(&f.segments.items[*earlier], &s, cuts);
            }
            sp_grid_add(&f.grid, patch_of(&s), (uint32_t)f.segments.count);
            sp_array_push(&f.segments, s);
        }
    }
    for (uint32_t i = 0; i < courses->count; i++) {
        const sp_line *line = &courses->items[i].line;
        add_end(&f, (sp_cut){i, 0, line->items[0].point}, cuts);
        add_end(&f, (sp_cut){i, sp_line_length(line), line->items[line->count - 1].point}, cuts);
    }
    sp_array_deinit(&f.near);
    sp_array_deinit(&f.segments);
    sp_grid_deinit(&f.grid);
}
