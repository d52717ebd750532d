#include "editor/viewport/gizmo.h"

enum {
    RING_PIECES = 64,
};

// In the window's points.
static const double arm_length = 84;
static const double ring_radius = 72;
static const double middle_radius = 8;
static const double reach = 7;
static const double least_arm = 14;

static const char *const handle_names[] = {"X handle",  "Y handle",  "Z handle",     "YZ handle",
                                           "XZ handle", "XY handle", "Middle handle"};

/// A handle as it lies on the window. One that is seen too nearly edge on has no points.
typedef struct figure {
    sp_vec2 points[RING_PIECES + 1];
    size_t count;
} figure;

static double cross(sp_vec2 a, sp_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static double dot(sp_vec2 a, sp_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static sp_vec3 towards_eye(const sp_gizmo *gizmo)
{
    return gizmo->sight.is_flat ? (sp_vec3){0, 0, 1}
                                : sp_vec3_normalize(sp_vec3_sub(gizmo->sight.view.position, gizmo->centre));
}

/// `offset` is from the centre, in as many metres as points there.
static sp_vec2 shown(const sp_gizmo *gizmo, sp_vec3 offset)
{
    sp_vec2 point;
    double unit = sp_sight_unit(&gizmo->sight, gizmo->centre);
    sp_sight_project(&gizmo->sight, sp_vec3_add_scaled(gizmo->centre, offset, unit), &point);
    return point;
}

static figure arm_of(const sp_gizmo *gizmo, int axis)
{
    figure arm = {{shown(gizmo, (sp_vec3){0}), shown(gizmo, sp_vec3_scale(gizmo->axes[axis], arm_length))}, 2};
    arm.count = sp_vec2_length(sp_vec2_sub(arm.points[1], arm.points[0])) >= least_arm ? 2 : 0;
    return arm;
}

static figure square_of(const sp_gizmo *gizmo, int across)
{
    static const sp_vec2 corners[] = {{0.24, 0.24}, {0.48, 0.24}, {0.48, 0.48}, {0.24, 0.48}};
    figure square = {0};
    if (gizmo->tool != SP_TOOL_MOVE || fabs(sp_vec3_dot(gizmo->axes[across], towards_eye(gizmo))) < 0.2) {
        return square;
    }
    for (; square.count < SP_COUNT(corners); square.count++) {
        sp_vec2 corner = sp_vec2_scale(corners[square.count], arm_length);
        sp_vec3 offset = sp_vec3_scale(gizmo->axes[(across + 1) % 3], corner.x);
        square.points[square.count] = shown(gizmo, sp_vec3_add_scaled(offset, gizmo->axes[(across + 2) % 3], corner.y));
    }
    return square;
}

/// The way from the centre to the point of a ring that is nearest to the eye.
static sp_vec3 front_of_ring(const sp_gizmo *gizmo, int axis)
{
    sp_vec3 eye = towards_eye(gizmo);
    sp_vec3 front = sp_vec3_add_scaled(eye, gizmo->axes[axis], -sp_vec3_dot(eye, gizmo->axes[axis]));
    return sp_vec3_length(front) > 1e-6 ? sp_vec3_normalize(front) : gizmo->axes[(axis + 1) % 3];
}

/// Only its near half, unless it faces the eye.
static figure ring_of(const sp_gizmo *gizmo, int axis, bool is_whole)
{
    figure ring = {0};
    if (gizmo->sight.is_flat && axis != SP_HANDLE_Z) {
        return ring;
    }
    is_whole = is_whole || fabs(sp_vec3_dot(gizmo->axes[axis], towards_eye(gizmo))) > 0.9;
    sp_vec3 front = sp_vec3_scale(front_of_ring(gizmo, axis), ring_radius);
    for (; ring.count <= RING_PIECES; ring.count++) {
        double angle = ((double)ring.count / RING_PIECES - 0.5) * (is_whole ? 2 : 1.1) * SP_PI;
        ring.points[ring.count] = shown(gizmo, sp_quat_rotate(sp_quat_from_axis(gizmo->axes[axis], angle), front));
    }
    return ring;
}

static figure figure_of(const sp_gizmo *gizmo, sp_handle handle, bool is_held)
{
    if (gizmo->tool == SP_TOOL_ROTATE) {
        return handle <= SP_HANDLE_Z ? ring_of(gizmo, (int)handle, is_held) : (figure){0};
    }
    if (handle == SP_HANDLE_MIDDLE) {
        return (figure){{shown(gizmo, (sp_vec3){0})}, 1};
    }
    return handle <= SP_HANDLE_Z ? arm_of(gizmo, (int)handle) : square_of(gizmo, (int)handle - SP_HANDLE_YZ);
}

static double distance_to_path(const figure *path, sp_vec2 point)
{
    double least = INFINITY;
    for (size_t i = 1; i < path->count; i++) {
        sp_vec2 run = sp_vec2_sub(path->points[i], path->points[i - 1]);
        sp_vec2 offset = sp_vec2_sub(point, path->points[i - 1]);
        double along = sp_clamp(dot(offset, run) / fmax(dot(run, run), 1e-9), 0, 1);
        least = fmin(least, sp_vec2_length(sp_vec2_sub(offset, sp_vec2_scale(run, along))));
    }
    return least;
}

static bool encloses(const figure *polygon, sp_vec2 point)
{
    size_t lefts = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        sp_vec2 corner = polygon->points[i];
        lefts += cross(sp_vec2_sub(polygon->points[(i + 1) % polygon->count], corner), sp_vec2_sub(point, corner)) > 0;
    }
    return polygon->count > 0 && (lefts == 0 || lefts == polygon->count);
}

sp_handle sp_gizmo_handle_at(const sp_gizmo *gizmo, sp_vec2 point)
{
    figure middle = figure_of(gizmo, SP_HANDLE_MIDDLE, false);
    if (middle.count > 0 && sp_vec2_length(sp_vec2_sub(point, middle.points[0])) <= middle_radius + 2) {
        return SP_HANDLE_MIDDLE;
    }
    sp_handle found = SP_HANDLE_NONE;
    double least = reach;
    for (sp_handle handle = SP_HANDLE_X; handle < SP_HANDLE_MIDDLE; handle++) {
        figure f = figure_of(gizmo, handle, false);
        double distance = distance_to_path(&f, point);
        if (handle > SP_HANDLE_Z) {
            distance = encloses(&f, point) ? 0 : INFINITY;
        }
        if (distance < least) {
            least = distance;
            found = handle;
        }
    }
    return found;
}

static void draw_arm(const figure *arm, sp_tool tool, sp_color color)
{
    sp_vec2 tip = arm->points[1];
    sp_vec2 way = sp_vec2_sub(tip, arm->points[0]);
    way = sp_vec2_scale(way, 1 / sp_vec2_length(way));
    sp_vec2 path[] = {sp_vec2_add(arm->points[0], sp_vec2_scale(way, middle_radius)),
                      sp_vec2_add(tip, sp_vec2_scale(way, -4))};
    sp_gui_draw_path(path, 2, (sp_color){0, 0, 0, 0.35}, 5);
    sp_gui_draw_path(path, 2, color, 3);
    if (tool == SP_TOOL_SCALE) {
        sp_gui_draw_box((sp_gui_box){{tip.x - 6, tip.y - 6}, {tip.x + 6, tip.y + 6}}, color, 2, 0);
        return;
    }
    sp_vec2 base = sp_vec2_add(tip, sp_vec2_scale(way, -11));
    sp_vec2 side = {-7 * way.y, 7 * way.x};
    sp_vec2 head[] = {sp_vec2_add(tip, sp_vec2_scale(way, 6)), sp_vec2_add(base, side), sp_vec2_sub(base, side)};
    sp_gui_draw_polygon(head, 3, (sp_color){0, 0, 0, 0.35}, 2);
    sp_gui_draw_polygon(head, 3, color, 0);
}

static void draw_handle(const sp_gizmo *gizmo, sp_handle handle, const figure *f, sp_color color)
{
    if (handle == SP_HANDLE_MIDDLE) {
        sp_gui_draw_circle(f->points[0], middle_radius - 1, (sp_color){0, 0, 0, 0.35}, 0);
        sp_gui_draw_circle(f->points[0], middle_radius - 1, color, 2);
    } else if (handle > SP_HANDLE_Z) {
        sp_gui_draw_polygon(f->points, f->count, (sp_color){color.r, color.g, color.b, 0.45}, 0);
        sp_gui_draw_polygon(f->points, f->count, color, 1.5);
    } else if (gizmo->tool == SP_TOOL_ROTATE) {
        sp_gui_draw_path(f->points, f->count, (sp_color){0, 0, 0, 0.35}, 5);
        sp_gui_draw_path(f->points, f->count, color, 3);
    } else {
        draw_arm(f, gizmo->tool, color);
    }
}

/// A point at which it can be taken hold of.
static sp_vec2 grip_of(const figure *f)
{
    if (f->count == 4) {
        return sp_vec2_scale(sp_vec2_add(f->points[0], f->points[2]), 0.5);
    }
    return f->points[f->count > 4 ? f->count * 3 / 8 : f->count - 1];
}

void sp_gizmo_draw(const sp_gizmo *gizmo, sp_handle lit, bool held)
{
    static const sp_gui_tone tones[] = {SP_TONE_X, SP_TONE_Y, SP_TONE_Z, SP_TONE_X, SP_TONE_Y, SP_TONE_Z, SP_TONE_TEXT};
    for (sp_handle handle = SP_HANDLE_NONE; handle-- > SP_HANDLE_X;) {
        figure f = figure_of(gizmo, handle, held);
        if (f.count > 0 && (!held || handle == lit)) {
            draw_handle(gizmo, handle, &f, handle == lit ? (sp_color){1, 0.93, 0.4, 1} : sp_gui_color(tones[handle]));
            sp_gui_name_point(handle_names[handle], grip_of(&f));
        }
    }
}

bool sp_gizmo_uses_axis(const sp_gizmo *gizmo, sp_handle handle, int axis)
{
    if (handle <= SP_HANDLE_Z) {
        return axis == (int)handle;
    }
    if (handle == SP_HANDLE_MIDDLE) {
        return axis < 2 || !gizmo->sight.is_flat;
    }
    return axis != (int)handle - SP_HANDLE_YZ;
}

/// Of the plane in which the pointer is followed.
static sp_vec3 normal_of(const sp_gizmo *gizmo, sp_handle handle)
{
    if (handle == SP_HANDLE_MIDDLE) {
        return towards_eye(gizmo);
    }
    return handle <= SP_HANDLE_Z ? front_of_ring(gizmo, (int)handle) : gizmo->axes[handle - SP_HANDLE_YZ];
}

bool sp_gizmo_distances(const sp_gizmo *gizmo, sp_handle handle, sp_vec2 from, sp_vec2 to, double distances[3])
{
    sp_vec3 start;
    sp_vec3 end;
    sp_vec3 normal = normal_of(gizmo, handle);
    if (!sp_sight_meet(&gizmo->sight, from, gizmo->centre, normal, &start) ||
        !sp_sight_meet(&gizmo->sight, to, gizmo->centre, normal, &end)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        double distance = sp_vec3_dot(sp_vec3_sub(end, start), gizmo->axes[axis]);
        distances[axis] = sp_gizmo_uses_axis(gizmo, handle, axis) ? distance : 0;
    }
    return true;
}

double sp_gizmo_angle(const sp_gizmo *gizmo, sp_handle handle, sp_vec2 from, sp_vec2 to)
{
    sp_vec3 axis = gizmo->axes[handle];
    sp_vec3 front = front_of_ring(gizmo, (int)handle);
    sp_vec2 centre = shown(gizmo, (sp_vec3){0});
    sp_vec2 onwards = sp_vec2_sub(shown(gizmo, sp_vec3_cross(axis, front)), centre);
    if (fabs(sp_vec3_dot(axis, towards_eye(gizmo))) < 0.5) {
        // Seen from the side, the ring is rolled like a wheel.
        return dot(sp_vec2_sub(to, from), onwards) / ring_radius;
    }
    double sense = cross(sp_vec2_sub(shown(gizmo, front), centre), onwards) > 0 ? 1 : -1;
    from = sp_vec2_sub(from, centre);
    to = sp_vec2_sub(to, centre);
    return sense * atan2(cross(from, to), dot(from, to));
}

double sp_gizmo_factor(const sp_gizmo *gizmo, sp_handle handle, sp_vec2 from, sp_vec2 to)
{
    sp_vec2 motion = sp_vec2_sub(to, from);
    if (handle == SP_HANDLE_MIDDLE) {
        return exp2((motion.x - motion.y) / arm_length);
    }
    figure arm = arm_of(gizmo, (int)handle);
    sp_vec2 way = sp_vec2_sub(arm.points[1], arm.points[0]);
    return 1 + dot(motion, way) / fmax(dot(way, way), 1);
}
