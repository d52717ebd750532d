/// From colours as people give them to light that adds up.
#pragma once

#include "core/math.h"
#include "model/color.h"

/// Red, green and blue as x, y and z.
static inline sp_vec3 sp_color_channels(sp_color color)
{
    return (sp_vec3){color.r, color.g, color.b};
}

static inline sp_vec3 sp_color_to_linear(sp_color color)
{
    return (sp_vec3){sp_srgb_to_linear(color.r), sp_srgb_to_linear(color.g), sp_srgb_to_linear(color.b)};
}

static inline void sp_store_vec3(float out[3], sp_vec3 v)
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

static inline void sp_store_vec4(float out[4], sp_vec3 v, double w)
{
    sp_store_vec3(out, v);
    out[3] = (float)w;
}
