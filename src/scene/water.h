/// How water looks. A BuoyancyVolume is what makes things float in it.
#pragma once

#include "ecs/component.h"

typedef struct sp_water_surface {
    sp_vec3 half_size;
    bool is_round;
    sp_color color;
    double clarity;
    double wave_height, wave_length, wave_speed;
} sp_water_surface;

extern const sp_component sp_water_component;
