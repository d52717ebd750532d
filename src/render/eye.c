#include "render/eye.h"

sp_basis sp_basis_of(sp_quat rotation)
{
    return (sp_basis){
        sp_quat_rotate(rotation, (sp_vec3){1, 0, 0}),
        sp_quat_rotate(rotation, (sp_vec3){0, 1, 0}),
        sp_quat_rotate(rotation, (sp_vec3){0, 0, 1}),
    };
}

sp_eye sp_eye_of(const sp_view *view, int width, int height)
{
    double slope = tan(sp_radians(view->lens.fov_deg) / 2);
    sp_eye eye = {
        .position = view->position,
        .axes = sp_basis_of(view->rotation),
        .slope = {slope * width / height, slope},
        .near_clip = view->lens.near_clip,
        .far_clip = view->lens.far_clip,
        .width = width,
        .height = height,
        .pixel_size = 2 * slope / height,
    };
    eye.axes.z = sp_vec3_scale(eye.axes.z, -1);
    eye.sides[0] = sp_vec3_add_scaled(eye.axes.x, eye.axes.z, eye.slope.x);
    eye.sides[1] = sp_vec3_sub(sp_vec3_scale(eye.axes.z, eye.slope.x), eye.axes.x);
    eye.sides[2] = sp_vec3_add_scaled(eye.axes.y, eye.axes.z, eye.slope.y);
    eye.sides[3] = sp_vec3_sub(sp_vec3_scale(eye.axes.z, eye.slope.y), eye.axes.y);
    return eye;
}

sp_vec3 sp_eye_ray(const sp_eye *eye, double x, double y)
{
    sp_vec3 across = sp_vec3_add_scaled(eye->axes.z, eye->axes.x, x * eye->slope.x);
    return sp_vec3_add_scaled(across, eye->axes.y, y * eye->slope.y);
}

bool sp_eye_sees(const void *eye, const sp_bounds *bounds)
{
    const sp_eye *e = eye;
    sp_vec3 centre = sp_vec3_sub(sp_bounds_centre(bounds), e->position);
    sp_vec3 half = sp_bounds_half_size(bounds);
    for (int i = 0; i < 4; i++) {
        if (sp_vec3_dot(centre, e->sides[i]) + sp_box_reach(half, e->sides[i]) < 0) {
            return false;
        }
    }
    double depth = sp_vec3_dot(centre, e->axes.z);
    double reach = sp_box_reach(half, e->axes.z);
    return depth + reach >= e->near_clip && depth - reach <= e->far_clip;
}

/// `point` is measured along the eye's axes.
static void cover(sp_screen_box *box, sp_vec3 point)
{
    double inverse_depth = 1 / point.z;
    sp_vec2 at = {point.x * inverse_depth, point.y * inverse_depth};
    box->min = (sp_vec2){sp_lesser(box->min.x, at.x), sp_lesser(box->min.y, at.y)};
    box->max = (sp_vec2){sp_greater(box->max.x, at.x), sp_greater(box->max.y, at.y)};
    box->nearest = sp_lesser(box->nearest, point.z);
}

/// Covers the points where the edges from a corner that is too near cross the near clip.
static void cover_crossings(sp_screen_box *box, const sp_vec3 corners[8], int corner, double near_clip)
{
    for (int axis = 1; axis < 8; axis *= 2) {
        sp_vec3 from = corners[corner];
        sp_vec3 to = corners[corner ^ axis];
        if (to.z >= near_clip) {
            sp_vec3 crossing = sp_vec3_lerp(from, to, (near_clip - from.z) / (to.z - from.z));
            cover(box, (sp_vec3){crossing.x, crossing.y, near_clip});
        }
    }
}

sp_screen_box sp_eye_project(const sp_eye *eye, const sp_bounds *bounds)
{
    sp_vec3 low = sp_vec3_sub(bounds->min, eye->position);
    sp_vec3 high = sp_vec3_sub(bounds->max, eye->position);
    sp_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        sp_vec3 corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        corners[i] = sp_basis_measure(&eye->axes, corner);
    }
    sp_screen_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, INFINITY};
    for (int i = 0; i < 8; i++) {
        if (corners[i].z >= eye->near_clip) {
            cover(&box, corners[i]);
        } else {
            cover_crossings(&box, corners, i, eye->near_clip);
        }
    }
    box.min = (sp_vec2){box.min.x / eye->slope.x, box.min.y / eye->slope.y};
    box.max = (sp_vec2){box.max.x / eye->slope.x, box.max.y / eye->slope.y};
    return box;
}
