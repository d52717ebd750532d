/// Where the ground has to be level with something that is built on it. Roads say so, and terrain listens.
#pragma once

#include "core/array.h"
#include "ecs/world.h"

/// The ground within `half_width` of the line from `a` to `b` lies just under that line, and slopes back to its own
/// height beyond. Under a bridge it only keeps below.
typedef struct sp_grade {
    sp_vec3 a, b; ///< In the world; a few tens of metres apart at most.
    double half_width;
    bool is_bridge;
    double paved_half_width; ///< Within this of the line the ground is out of sight, and need not be drawn.
} sp_grade;

typedef struct sp_grading {
    SP_ARRAY(sp_grade) grades; ///< Those of one road are in order, and each starts where the last ended.
    uint32_t revision;         ///< Goes up whenever they are replaced.
} sp_grading;

extern const sp_resource sp_grading_resource;
