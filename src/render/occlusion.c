// The nearness (1 / depth) at which a ray meets a plane is linear across the picture. A ray is inside a box from the
// last of the faces that look at the eye to the first of those that look away, so the box covers the cells where each
// front face is nearer than each back face. That needs no vertices and no clipping.
#include "render/occlusion.h"

#include <string.h>

/// A box hides only what is this much further away, which allows for rounding here and on the GPU.
static const double depth_margin = 1.001;

/// In metres; a face's plane is kept at least this far from the eye.
static const double least_clearance = 1e-6;

/// A value that is linear in a cell's column and row.
typedef struct ramp {
    double per_column, per_row, start;
} ramp;

typedef struct faces {
    ramp front[3], back[6];
    int front_count, back_count;
    double distance_squared; ///< From the eye to the box.
} faces;

void sp_occlusion_clear(sp_occlusion *occlusion)
{
    memset(occlusion, 0, sizeof *occlusion);
}

/// `clearance` is how far the eye is behind the face.
static void add_face(faces *box, const sp_eye *eye, sp_vec3 normal, double clearance)
{
    sp_vec3 seen = sp_basis_measure(&eye->axes, normal);
    double scale = 1 / copysign(sp_greater(fabs(clearance), least_clearance), clearance);
    double across = seen.x * eye->slope.x * scale;
    double up = seen.y * eye->slope.y * scale;
    ramp nearness = {2 * across / SP_OCCLUSION_WIDTH, 2 * up / SP_OCCLUSION_HEIGHT, seen.z * scale - across - up};
    if (scale < 0) {
        box->front[box->front_count++] = nearness;
        box->distance_squared += clearance * clearance;
    } else {
        box->back[box->back_count++] = nearness;
    }
}

static void add_opposite_faces(faces *box, const sp_eye *eye, sp_vec3 to_centre, sp_vec3 axis, double half_size)
{
    double offset = sp_vec3_dot(to_centre, axis);
    add_face(box, eye, axis, fabs(half_size) + offset);
    add_face(box, eye, sp_vec3_scale(axis, -1), fabs(half_size) - offset);
}

/// From the value at a cell's lower left corner to the least anywhere in the cell.
static ramp least_in_cell(ramp value)
{
    value.start += sp_lesser(value.per_column, 0) + sp_lesser(value.per_row, 0);
    return value;
}

/// Narrows a row's columns to those where `edge` is not negative.
static void narrow(const ramp *edge, int row, double *first, double *last)
{
    double at_start = edge->start + edge->per_row * row;
    if (edge->per_column > 0) {
        *first = sp_greater(*first, -at_start / edge->per_column);
    } else if (edge->per_column < 0) {
        *last = sp_lesser(*last, -at_start / edge->per_column);
    } else if (at_start < 0) {
        *last = -1;
    }
}

static void fill_row(float *cells, const ramp front[3], int row, int first, int last)
{
    float start[3];
    float step[3];
    for (int i = 0; i < 3; i++) {
        start[i] = (float)((front[i].start + front[i].per_row * row + front[i].per_column * first) / depth_margin);
        step[i] = (float)(front[i].per_column / depth_margin);
    }
    for (int i = 0; i <= last - first; i++) {
        float a = start[0] + step[0] * (float)i;
        float b = start[1] + step[1] * (float)i;
        float c = start[2] + step[2] * (float)i;
        float nearness = a < b ? a : b;
        nearness = nearness < c ? nearness : c;
        cells[first + i] = cells[first + i] > nearness ? cells[first + i] : nearness;
    }
}

static void draw(sp_occlusion *occlusion, const faces *box, int first_row, int last_row)
{
    ramp edges[9];
    int edge_count = 0;
    ramp front[3];
    for (int i = 0; i < 3; i++) {
        front[i] = least_in_cell(box->front[i < box->front_count ? i : 0]);
    }
    for (const ramp *f = box->front; f < box->front + box->front_count; f++) {
        for (const ramp *b = box->back; b < box->back + box->back_count; b++) {
            edges[edge_count++] =
                least_in_cell((ramp){f->per_column - b->per_column, f->per_row - b->per_row, f->start - b->start});
        }
    }
    for (int row = first_row; row <= last_row; row++) {
        double first = 0;
        double last = SP_OCCLUSION_WIDTH - 1;
        for (int i = 0; i < edge_count; i++) {
            narrow(&edges[i], row, &first, &last);
        }
        if (first <= last) {
            fill_row(occlusion->nearness[row], front, row, (int)ceil(first), (int)last);
        }
    }
}

void sp_occlusion_add_box(sp_occlusion *occlusion, const sp_eye *eye, const sp_bounds *local, const sp_pose *pose,
                          const sp_screen_box *on_screen)
{
    int first_row = sp_screen_cell(on_screen->min.y, SP_OCCLUSION_HEIGHT);
    int last_row = sp_screen_cell(on_screen->max.y, SP_OCCLUSION_HEIGHT);
    int column_span =
        sp_screen_cell(on_screen->max.x, SP_OCCLUSION_WIDTH) - sp_screen_cell(on_screen->min.x, SP_OCCLUSION_WIDTH);
    if (last_row - first_row < 2 || column_span < 2) {
        return;
    }
    sp_basis axes = sp_basis_of(pose->rotation);
    sp_vec3 half = sp_vec3_mul(sp_bounds_half_size(local), pose->scale);
    sp_vec3 to_centre = sp_vec3_sub(sp_pose_apply(pose, sp_bounds_centre(local)), eye->position);
    faces box = {0};
    add_opposite_faces(&box, eye, to_centre, axes.x, half.x);
    add_opposite_faces(&box, eye, to_centre, axes.y, half.y);
    add_opposite_faces(&box, eye, to_centre, axes.z, half.z);

    // One can see through a box that the near clip cuts open.
    double near_corner = eye->near_clip * sp_vec3_length(sp_eye_ray(eye, 1, 1));
    if (box.distance_squared > near_corner * near_corner) {
        draw(occlusion, &box, first_row, last_row);
    }
}

bool sp_occlusion_hides(const sp_occlusion *occlusion, const sp_screen_box *box)
{
    int first = sp_screen_cell(box->min.x, SP_OCCLUSION_WIDTH);
    int last = sp_screen_cell(box->max.x, SP_OCCLUSION_WIDTH);
    int bottom = sp_screen_cell(box->min.y, SP_OCCLUSION_HEIGHT);
    float nearness = (float)(1 / box->nearest);
    // From the top, where things most often show.
    for (int row = sp_screen_cell(box->max.y, SP_OCCLUSION_HEIGHT); row >= bottom; row--) {
        int open = 0;
        for (int column = first; column <= last; column++) {
            open |= occlusion->nearness[row][column] <= nearness;
        }
        if (open) {
            return false;
        }
    }
    return true;
}

bool sp_occlusion_may_show(const sp_occlusion *occlusion, const sp_eye *eye, const sp_bounds *bounds)
{
    if (!sp_eye_sees(eye, bounds)) {
        return false;
    }
    sp_screen_box box = sp_eye_project(eye, bounds);
    return !sp_occlusion_hides(occlusion, &box);
}
