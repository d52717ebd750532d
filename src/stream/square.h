/// Which square of the plan a cell is.
#pragma once

#include "model/bounds.h"
#include "scene/transform.h"

typedef struct sp_square {
    int x, z;
} sp_square;

static inline sp_square sp_square_at(sp_vec3 point, double size)
{
    // Written so that NaN gives a square too.
    double x = fmin(fmax(point.x, -SP_WORLD_LIMIT), SP_WORLD_LIMIT);
    double z = fmin(fmax(point.z, -SP_WORLD_LIMIT), SP_WORLD_LIMIT);
    return (sp_square){(int)floor(x / size), (int)floor(z / size)};
}

/// Never 0. Keys are in the order of X, and then of Z.
static inline uint64_t sp_square_key(sp_square square)
{
    const int64_t offset = INT64_C(1) << 31;
    return (uint64_t)(square.x + offset) << 32 | (uint64_t)(square.z + offset);
}

/// On the plan; 0 for a point inside.
static inline double sp_square_distance(sp_square square, double size, sp_vec3 point)
{
    sp_bounds bounds = {{square.x * size, point.y, square.z * size},
                        {(square.x + 1) * size, point.y, (square.z + 1) * size}};
    return sp_bounds_distance(&bounds, point);
}
