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

typedef struct sp_explosion_force {
    double radius, force, upward_modifier;
    double delay;
    bool detonate;
    double burnt;
} sp_explosion_force;

extern const sp_component sp_explosion_force_component;

typedef struct sp_explosion {
    sp_id entity;
    sp_vec3 position;
    double radius, force;
} sp_explosion;

extern const sp_type sp_explosion_event;

/// A system, between a sync and the step: sets off explosions, and applies wind and water to what is awake.
void sp_force_fields_update(sp_world *world, const sp_tick *tick);

/// Its first part.
void sp_explosions_update(sp_world *world, double dt);

typedef struct sp_water {
    double surface_y;
    sp_vec3 flow; ///< In the world.
} sp_water;

/// Whether the point is inside a BuoyancyVolume, and if so the water of the highest such volume.
bool sp_water_at(const sp_world *world, sp_vec3 point, sp_water *water);
