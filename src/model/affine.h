/// Transforms inside a model. They are floats, since a model lies near its own origin.
#pragma once

#include "model/bounds.h"

#include <string.h>

/// Four floats that add and multiply as one. They may lie at any address.
typedef float sp_lanes __attribute__((vector_size(16), aligned(4)));

/// Scale, then rotation, then translation. The fourth lane of a translation or a scale is 0.
typedef struct sp_trs {
    sp_lanes translation, rotation, scale;
} sp_trs;

/// The top three rows of a 4 x 4 matrix that acts on column vectors. Unlike a pose, it can shear.
typedef struct sp_affine {
    sp_lanes rows[3];
} sp_affine;

#define SP_TRS_IDENTITY ((sp_trs){{0, 0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1, 0}})
#define SP_AFFINE_IDENTITY ((sp_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

static inline float sp_lanes_dot(sp_lanes a, sp_lanes b)
{
    sp_lanes products = a * b;
    return (products[0] + products[2]) + (products[1] + products[3]);
}

static inline sp_lanes sp_lanes_of_vec3(sp_vec3 v)
{
    return (sp_lanes){(float)v.x, (float)v.y, (float)v.z, 0};
}

static inline sp_lanes sp_lanes_of_quat(sp_quat q)
{
    return (sp_lanes){(float)q.x, (float)q.y, (float)q.z, (float)q.w};
}

static inline sp_vec3 sp_vec3_of_lanes(sp_lanes v)
{
    return (sp_vec3){v[0], v[1], v[2]};
}

static inline sp_quat sp_quat_of_lanes(sp_lanes q)
{
    return (sp_quat){q[0], q[1], q[2], q[3]};
}

static inline sp_vec3 sp_vec3_of_floats(const float v[3])
{
    return (sp_vec3){v[0], v[1], v[2]};
}

sp_trs sp_trs_of_pose(const sp_pose *pose);

/// The rotation need not have unit length, which spares a blend its square root; it must not be zero.
static inline sp_affine sp_affine_of_trs(const sp_trs *trs)
{
    sp_lanes q = trs->rotation;
    sp_lanes twice = q * (2 / sp_lanes_dot(q, q));
    sp_lanes x = twice * q[0];
    sp_lanes y = twice * q[1];
    sp_lanes z = twice * q[2];
    sp_lanes t = trs->translation;
    sp_lanes scale = {trs->scale[0], trs->scale[1], trs->scale[2], 1};
    return (sp_affine){{
        (sp_lanes){1 - y[1] - z[2], x[1] - z[3], x[2] + y[3], t[0]} * scale,
        (sp_lanes){x[1] + z[3], 1 - x[0] - z[2], y[2] - x[3], t[1]} * scale,
        (sp_lanes){x[2] - y[3], y[2] + x[3], 1 - x[0] - y[1], t[2]} * scale,
    }};
}

sp_affine sp_affine_of_pose(const sp_pose *pose);

/// Does `b` first, then `a`.
static inline sp_affine sp_affine_mul(const sp_affine *a, const sp_affine *b)
{
    sp_affine product;
    for (int i = 0; i < 3; i++) {
        sp_lanes row = a->rows[i];
        product.rows[i] = row[0] * b->rows[0] + row[1] * b->rows[1] + row[2] * b->rows[2] + (sp_lanes){0, 0, 0, row[3]};
    }
    return product;
}

/// Columns 0 to 2 are where the axes go, and column 3 is where the origin does.
static inline sp_vec3 sp_affine_column(const sp_affine *m, int column)
{
    return (sp_vec3){m->rows[0][column], m->rows[1][column], m->rows[2][column]};
}

static inline sp_vec3 sp_affine_origin(const sp_affine *m)
{
    return sp_affine_column(m, 3);
}

/// Does `m`, and then moves by `shift`.
static inline sp_affine sp_affine_shifted(const sp_affine *m, sp_vec3 shift)
{
    return (sp_affine){{
        m->rows[0] + (sp_lanes){0, 0, 0, (float)shift.x},
        m->rows[1] + (sp_lanes){0, 0, 0, (float)shift.y},
        m->rows[2] + (sp_lanes){0, 0, 0, (float)shift.z},
    }};
}

sp_vec3 sp_affine_apply(const sp_affine *m, sp_vec3 point);

/// Leaves out the translation.
sp_vec3 sp_affine_turn(const sp_affine *m, sp_vec3 direction);

/// Below 0 if it mirrors.
double sp_affine_determinant(const sp_affine *m);

/// One that flattens everything has no inverse, and gives the identity.
sp_affine sp_affine_inverse(const sp_affine *m);

/// Drops any shear. A mirror becomes a negative scale along X.
sp_pose sp_affine_to_pose(const sp_affine *m);

/// Keeps the axes at their blended lengths, so that what spins fast does not shrink on the way.
sp_affine sp_affine_blend(const sp_affine *from, const sp_affine *to, float t);

/// The box around `local` once it is transformed.
sp_bounds sp_affine_bounds(const sp_affine *m, const sp_bounds *local);
