/// Headings: the yaw, in radians, of things that face +Z. A positive turn is to the left.
#pragma once

#include "core/math.h"

static inline double sp_heading_of(sp_quat rotation)
{
    sp_vec3 forward = sp_quat_rotate(rotation, (sp_vec3){0, 0, 1});
    return atan2(forward.x, forward.z);
}

static inline sp_vec3 sp_heading_forward(double heading)
{
    return (sp_vec3){sin(heading), 0, cos(heading)};
}

static inline sp_vec3 sp_heading_left(double heading)
{
    return (sp_vec3){cos(heading), 0, -sin(heading)};
}

/// The share of the way that something easing at `rate` (per second) covers in `dt`.
static inline double sp_ease(double rate, double dt)
{
    return 1 - exp(-rate * dt);
}
