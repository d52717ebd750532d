/// Numbers that are fit for people to read, in files and in fields.
#pragma once

#include "core/math.h"

/// To the nearest of so many parts of 1. It is never -0.
static inline double sp_round_to(double number, double parts)
{
    return round(number * parts) / parts + 0.0;
}

static inline sp_vec3 sp_vec3_round_to(sp_vec3 v, double parts)
{
    return (sp_vec3){sp_round_to(v.x, parts), sp_round_to(v.y, parts), sp_round_to(v.z, parts)};
}
