#include "road/course.h"

enum {
    CORNER_STEPS = 16,
};

#define CURVE_STEP 3.0
#define LONGEST_STEP 24.0

/// A curve may be left as a chord that strays this far from it.
#define CURVE_TOLERANCE 0.02

/// Long runs are split, so that every segment is small enough for a grid to find.
static void add_run(sp_line *line, sp_vec3 to)
{
    sp_vec3 from = line->count > 0 ? line->items[line->count - 1].point : to;
    int steps = (int)ceil(sp_vec3_distance(from, to) / LONGEST_STEP);
    for (int i = 1; i < steps; i++) {
        sp_line_add(line, sp_vec3_lerp(from, to, (double)i / steps));
    }
    sp_line_add(line, to);
}

/// The direction in which a curve passes through a point, as long as a step of 1 m on the plan.
static sp_vec3 heading_at(const sp_line *knots, size_t at)
{
    size_t last = knots->count - 1;
    bool is_loop = last > 2 && sp_vec3_distance(knots->items[0].point, knots->items[last].point) < 0.01;
    sp_vec3 sum = {0, 0, 0};
    const size_t starts[] = {at == 0 && is_loop ? last - 1 : at - 1, at == last && is_loop ? 0 : at};
    for (size_t i = 0; i < SP_COUNT(starts); i++) {
        if (starts[i] < last) {
            const sp_station *a = &knots->items[starts[i]];
            sum = sp_vec3_add_scaled(sum, sp_vec3_sub(a[1].point, a[0].point), 1 / (a[1].along - a[0].along));
        }
    }
    sp_vec3 heading = sp_vec3_scale(sum, 1 / fmax(sp_vec2_length(sp_on_plan(sum)), 0.5));
    // A curve never rises above a crest or sinks below a dip, and a level stretch stays level.
    if (at > 0 && at < last) {
        const sp_station *here = &knots->items[at];
        bool is_turning = (here[0].point.y - here[-1].point.y) * (here[1].point.y - here[0].point.y) <= 0;
        heading.y = is_turning ? 0 : heading.y;
    }
    return heading;
}

static void add_curve(sp_line *line, const sp_line *knots, size_t from)
{
    const sp_station *a = &knots->items[from];
    double length = a[1].along - a[0].along;
    const sp_vec3 controls[] = {a[0].point, sp_vec3_add_scaled(a[0].point, heading_at(knots, from), length / 3),
                                sp_vec3_add_scaled(a[1].point, heading_at(knots, from + 1), -length / 3), a[1].point};
    double bulge = fmax(sp_vec3_distance(controls[1], sp_vec3_lerp(controls[0], controls[3], 1.0 / 3)),
                        sp_vec3_distance(controls[2], sp_vec3_lerp(controls[0], controls[3], 2.0 / 3)));
    double needed = fmin(sqrt(2 * bulge / CURVE_TOLERANCE), fmax(length / CURVE_STEP, 4));
    int steps = (int)ceil(fmax(needed, 1));
    for (int i = 1; i <= steps; i++) {
        add_run(line, sp_curve_point(controls, (double)i / steps));
    }
}

static bool add_course(sp_courses *courses, sp_course course, const sp_vec3 *points, size_t count, const sp_pose *pose)
{
    sp_line knots = {0};
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        sp_line_add(&knots, sp_pose_apply(pose, points[i]));
        length += i > 0 ? sp_vec3_distance(sp_pose_apply(pose, points[i - 1]), sp_pose_apply(pose, points[i])) : 0;
    }
    bool fits = length <= SP_LONGEST_ROAD && (count == 0 || sp_vec3_length(knots.items[0].point) < 1e10);
    bool curves = course.road->is_smooth && course.road->points.count > 0;
    for (size_t i = 0; fits && i < knots.count; i++) {
        if (curves && i > 0) {
            add_curve(&course.line, &knots, i - 1);
        } else {
            add_run(&course.line, knots.items[i].point);
        }
    }
    sp_array_deinit(&knots);
    if (course.line.count >= 2) {
        sp_array_push(courses, course);
    } else {
        sp_array_deinit(&course.line);
    }
    return fits;
}

static bool add_corner(sp_courses *courses, sp_course course, const sp_pose *pose)
{
    double radius = course.road->length / 2;
    sp_vec3 arc[CORNER_STEPS + 1];
    for (int i = 0; i <= CORNER_STEPS; i++) {
        double angle = SP_PI / 2 * i / CORNER_STEPS;
        arc[i] = (sp_vec3){radius * (1 - cos(angle)), 0, radius * (sin(angle) - 1)};
    }
    return add_course(courses, course, arc, SP_COUNT(arc), pose);
}

bool sp_courses_add(sp_courses *courses, const sp_road *road, sp_id id, const sp_pose *pose)
{
    sp_course course = {.road = road, .id = id};
    double half = road->length / 2;
    const sp_vec3 along[] = {{0, 0, -half}, {0, 0, road->type == SP_ROAD_T_JUNCTION ? 0 : half}};
    const sp_vec3 across[] = {{-half, 0, 0}, {half, 0, 0}};
    if (road->points.count > 0) {
        return add_course(courses, course, road->points.items, road->points.count, pose);
    }
    if (road->type == SP_ROAD_CORNER_90) {
        return add_corner(courses, course, pose);
    }
    bool is_junction = road->type == SP_ROAD_T_JUNCTION || road->type == SP_ROAD_CROSSROAD;
    return add_course(courses, course, along, 2, pose) &&
           (!is_junction || add_course(courses, course, across, 2, pose));
}

void sp_courses_deinit(sp_courses *courses)
{
    SP_EACH (sp_course, course, courses) {
        sp_array_deinit(&course->line);
    }
    sp_array_deinit(courses);
}
