/// Wind, water and explosions.
#pragma once

#include "ecs/schedule.h"

typedef struct sp_wind_zone {
    sp_vec3 half_size, direction;
    double strength;
} sp_wind_zone;

extern const sp_component sp_wind_zone_component;

typedef struct sp_buoyancy_volume {
    sp_vec3 half_size;
    double density;
    double linear_drag, angular_drag;
    sp_vec3 flow;
} sp_buoyancy_volume;

extern const sp_component sp_buoyancy_volume_component;

/// Whether the point is inside a BuoyancyVolume, and if so the height of the highest such volume's surface.
bool sp_water_surface_at(const sp_world *world, sp_vec3 point, double *surface_y);
