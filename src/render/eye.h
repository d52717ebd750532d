/// A view and the shape of its picture, in the forms that culling and drawing want.
#pragma once

#include "model/bounds.h"
#include "scene/camera.h"

/// Three unit axes at right angles.
typedef struct sp_basis {
    sp_vec3 x, y, z;
} sp_basis;

sp_basis sp_basis_of(sp_quat rotation);

static inline sp_vec3 sp_basis_measure(const sp_basis *basis, sp_vec3 v)
{
    return (sp_vec3){sp_vec3_dot(basis->x, v), sp_vec3_dot(basis->y, v), sp_vec3_dot(basis->z, v)};
}

typedef struct sp_eye {
    sp_vec3 position;
    sp_basis axes; ///< Right, up and forward.
    sp_vec2 slope; ///< How far the picture's edges lie from its middle, a metre ahead.
    double near_clip, far_clip;
    int width, height;
    double pixel_size; ///< A metre ahead.
    sp_vec3 sides[4];  ///< The inward normals of the view's sides.
} sp_eye;

/// Part of the picture, whose edges are at -1 and 1, with y up. It may reach beyond them.
typedef struct sp_screen_box {
    sp_vec2 min, max;
    double nearest; ///< The least depth; never less than the near clip.
} sp_screen_box;

sp_eye sp_eye_of(const sp_view *view, int width, int height);

/// The ray through a point of the picture, one metre deep.
sp_vec3 sp_eye_ray(const sp_eye *eye, double x, double y);

/// False only if all of the box is out of view. It is an sp_bounds_test of an sp_eye.
bool sp_eye_sees(const void *eye, const sp_bounds *bounds);

/// Covers all of the box that lies beyond the near clip.
sp_screen_box sp_eye_project(const sp_eye *eye, const sp_bounds *bounds);

/// Which of `count` equal cells across the picture holds `at`; the nearest one, if it lies outside.
static inline int sp_screen_cell(double at, int count)
{
    return (int)sp_lesser(sp_greater((at + 1) / 2 * count, 0), count - 1);
}
