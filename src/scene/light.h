/// Lamps, and the sky with its sun.
#pragma once

#include "ecs/component.h"

/// Tracked: write it through sp_modify.
typedef struct sp_point_light {
    sp_color color;
    double intensity;
    double radius;
} sp_point_light;

extern const sp_component sp_point_light_component;

typedef struct sp_sky {
    sp_color sky_color, horizon_color;
    sp_vec3 sun_direction;
    sp_color sun_color;
    double sun_intensity;
    double ambient_intensity;
    double fog_density;
    double shadow_distance;
} sp_sky;

/// The scene's "skybox" section.
extern const sp_resource sp_sky_resource;
