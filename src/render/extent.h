/// How far a model reaches in a posture, found from its bones' and parts' boxes and never from its vertices.
#pragma once

#include "render/stock.h"
#include "scene/posture.h"

/// In model space. If `moving`, it covers the way from the posture's previous frames too. Empty if nothing shows.
sp_bounds sp_extent_of_posture(const sp_posture *posture, const sp_stocked_model *stocked, bool moving);

/// The length of the longest axis.
static inline float sp_largest_stretch(const sp_affine *m)
{
    sp_lanes squares = m->rows[0] * m->rows[0] + m->rows[1] * m->rows[1] + m->rows[2] * m->rows[2];
    return (float)sqrt(sp_greater(squares[0], sp_greater(squares[1], squares[2])));
}
