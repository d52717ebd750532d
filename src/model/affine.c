#include "model/affine.h"

static sp_affine from_columns(sp_vec3 x, sp_vec3 y, sp_vec3 z, sp_vec3 origin)
{
    return (sp_affine){{
        {(float)x.x, (float)y.x, (float)z.x, (float)origin.x},
        {(float)x.y, (float)y.y, (float)z.y, (float)origin.y},
        {(float)x.z, (float)y.z, (float)z.z, (float)origin.z},
    }};
}

sp_trs sp_trs_of_pose(const sp_pose *pose)
{
    return (sp_trs){sp_lanes_of_vec3(pose->position), sp_lanes_of_quat(pose->rotation), sp_lanes_of_vec3(pose->scale)};
}

sp_affine sp_affine_of_pose(const sp_pose *pose)
{
    sp_trs trs = sp_trs_of_pose(pose);
    return sp_affine_of_trs(&trs);
}

sp_vec3 sp_affine_turn(const sp_affine *m, sp_vec3 direction)
{
    return (sp_vec3){
        sp_vec3_dot(sp_vec3_of_lanes(m->rows[0]), direction),
        sp_vec3_dot(sp_vec3_of_lanes(m->rows[1]), direction),
        sp_vec3_dot(sp_vec3_of_lanes(m->rows[2]), direction),
    };
}

sp_vec3 sp_affine_apply(const sp_affine *m, sp_vec3 point)
{
    return sp_vec3_add(sp_affine_turn(m, point), sp_affine_origin(m));
}

double sp_affine_determinant(const sp_affine *m)
{
    return sp_vec3_dot(sp_affine_column(m, 0), sp_vec3_cross(sp_affine_column(m, 1), sp_affine_column(m, 2)));
}

sp_affine sp_affine_inverse(const sp_affine *m)
{
    double determinant = sp_affine_determinant(m);
    if (!(fabs(determinant) > 1e-30)) {
        return SP_AFFINE_IDENTITY;
    }
    sp_affine inverse;
    for (int i = 0; i < 3; i++) {
        sp_vec3 row = sp_vec3_cross(sp_affine_column(m, (i + 1) % 3), sp_affine_column(m, (i + 2) % 3));
        row = sp_vec3_scale(row, 1 / determinant);
        inverse.rows[i] = sp_lanes_of_vec3(row);
        inverse.rows[i][3] = (float)-sp_vec3_dot(row, sp_affine_origin(m));
    }
    return inverse;
}

/// Starts from whichever part of the quaternion is largest, so that nothing is divided by a small number.
static sp_quat rotation_of_axes(sp_vec3 x, sp_vec3 y, sp_vec3 z)
{
    if (x.x + y.y + z.z > 0) {
        return sp_quat_normalize((sp_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    }
    if (x.x >= y.y && x.x >= z.z) {
        return sp_quat_normalize((sp_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    }
    if (y.y >= z.z) {
        return sp_quat_normalize((sp_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    }
    return sp_quat_normalize((sp_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

sp_pose sp_affine_to_pose(const sp_affine *m)
{
    double handedness = sp_affine_determinant(m) < 0 ? -1 : 1;
    sp_vec3 x = sp_vec3_scale(sp_affine_column(m, 0), handedness);
    sp_vec3 y = sp_affine_column(m, 1);
    sp_vec3 z = sp_affine_column(m, 2);
    return (sp_pose){
        .position = sp_affine_origin(m),
        .rotation = rotation_of_axes(sp_vec3_normalize(x), sp_vec3_normalize(y), sp_vec3_normalize(z)),
        .scale = {handedness * sp_vec3_length(x), sp_vec3_length(y), sp_vec3_length(z)},
    };
}

static sp_vec3 blend_axis(const sp_affine *from, const sp_affine *to, int axis, double t)
{
    sp_vec3 a = sp_affine_column(from, axis);
    sp_vec3 b = sp_affine_column(to, axis);
    return sp_vec3_scale(sp_vec3_normalize(sp_vec3_lerp(a, b, t)), sp_lerp(sp_vec3_length(a), sp_vec3_length(b), t));
}

sp_affine sp_affine_blend(const sp_affine *from, const sp_affine *to, float t)
{
    return from_columns(blend_axis(from, to, 0, t), blend_axis(from, to, 1, t), blend_axis(from, to, 2, t),
                        sp_vec3_lerp(sp_affine_origin(from), sp_affine_origin(to), t));
}

sp_bounds sp_affine_bounds(const sp_affine *m, const sp_bounds *local)
{
    sp_vec3 half = sp_bounds_half_size(local);
    sp_vec3 reach = {
        sp_box_reach(half, sp_vec3_of_lanes(m->rows[0])),
        sp_box_reach(half, sp_vec3_of_lanes(m->rows[1])),
        sp_box_reach(half, sp_vec3_of_lanes(m->rows[2])),
    };
    return sp_bounds_around(sp_affine_apply(m, sp_bounds_centre(local)), reach);
}
