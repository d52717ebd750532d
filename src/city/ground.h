/// A city's terrain while it is being made: a height, a colour and a share of trees at each vertex.
#pragma once

#include "city/builder.h"
#include "model/image.h"
#include "model/region/region.h"

/// Where the streets of the plain are. The sea is at 0.
#define SP_STREET_LEVEL 3.0

typedef struct sp_soil {
    float height;
    sp_rgb color;
    float trees; ///< From 0 to 1.
} sp_soil;

typedef struct sp_ground {
    sp_vec2 origin;
    double step;
    int side;
    sp_soil *soil;
} sp_ground;

/// A square about the world's origin, all zeroes.
sp_ground sp_ground_blank(double half_size, double step);
void sp_ground_deinit(sp_ground *ground);

static inline sp_vec2 sp_ground_place(const sp_ground *ground, int x, int z)
{
    return sp_vec2_add_scaled(ground->origin, (sp_vec2){x, z}, ground->step);
}

double sp_ground_height(const sp_ground *ground, sp_vec2 point);

typedef void sp_soil_fn(void *context, sp_vec2 place, sp_soil *soil);

/// Visits each vertex that is in a region.
void sp_ground_work(sp_ground *ground, const sp_region *region, sp_soil_fn *work, void *context);

/// Gives a region, grown by `margin`, each of the values that is not below 0; a colour of 0 is left as it is.
void sp_ground_set(sp_ground *ground, const sp_region *region, double margin, sp_soil values);

/// Takes the stairs out of slopes that have been set a vertex at a time.
void sp_ground_soften(sp_ground *ground);

/// Writes its maps under `root`/assets, and adds the entity with the Terrain.
void sp_ground_build(const sp_ground *ground, sp_builder *builder, const char *root, uint64_t seed);

/// `share` of the way from one to the other; it is held to 0..1.
sp_rgb sp_rgb_mix(sp_rgb from, sp_rgb to, double share);
