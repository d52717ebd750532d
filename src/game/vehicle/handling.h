/// Handling files: a kind of vehicle's mass, size and settings (docs/vehicles.md).
#pragma once

#include "game/vehicle/vehicle.h"

typedef struct sp_handling {
    int version;
    double mass;
    sp_vec3 half_size;
    sp_vehicle vehicle;
} sp_handling;

/// What a vehicle has where neither its author nor its Handling says otherwise.
extern const sp_wheel sp_wheel_defaults;
extern const sp_rigid_body sp_car_body;
extern const sp_box_collider sp_car_box;

/// The project's folder, which is copied. Until it is set, only built-in handling is found.
void sp_handling_set_root(sp_world *world, const char *root);

/// Loads on first use, and lasts as long as the world. An empty path gives the default car; so does a file that is
/// missing or broken, which is logged once.
const sp_handling *sp_handling_of(sp_world *world, const char *path);

/// Tells why a path would give the default car.
bool sp_handling_check(const char *root, const char *path, sp_error *err);

/// The Vehicle component's `inherited` hook.
const void *sp_vehicle_inherited(const sp_world *world, sp_entity entity, const sp_component *component);
