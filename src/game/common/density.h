/// Areas that have more or less life than the rest.
#pragma once

#include "ecs/world.h"
#include "model/region/region.h"

typedef struct sp_density {
    double traffic, pedestrians;
    bool is_closed;
} sp_density;

typedef struct sp_density_zone {
    sp_vec2 half_size;
    sp_density density;
} sp_density_zone;

extern const sp_component sp_density_zone_component;

/// The product of the zones that come within `margin` of a point. Where one is closed, both densities are 0.
sp_density sp_density_at(const sp_world *world, sp_vec3 point, double margin);

/// Changes whenever sp_density_at might give another amount of traffic anywhere.
uint64_t sp_density_hash(const sp_world *world);

/// Outlines that multiply the traffic too, for a feature to set afresh in each tick. Adding returns one to fill in.
void sp_density_patches_clear(sp_world *world);
sp_ring *sp_density_patch_add(sp_world *world, double traffic);
