/// Lamps.
#pragma once

#include "ecs/component.h"

/// Tracked: write it through sp_modify.
typedef struct sp_point_light {
    sp_color color;
    double intensity;
    double radius;
    sp_vec3 offset;
    bool only_at_night;
} sp_point_light;

extern const sp_component sp_point_light_component;

/// Tracked: write it through sp_modify. It shines along its entity's -Z.
typedef struct sp_spot_light {
    sp_point_light light;
    double angle_deg, softness;
} sp_spot_light;

extern const sp_component sp_spot_light_component;
