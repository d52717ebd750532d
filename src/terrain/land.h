/// All that a terrain's ground, colours and trees are worked out from, in its own space. It refers to nothing in the
/// world.
#pragma once

#include "terrain/sheet.h"
#include "terrain/terrain.h"

#define SP_SHORE_LEVEL 0.4
#define SP_BEACH_TOP_LEVEL 0.5

typedef struct sp_land {
    sp_sheet *original; ///< Before any stroke, and with the beds of lakes that are only painted.
    sp_sheet *heights;
    sp_sheet *colors, *trees; ///< Either may be NULL.
    double lowest;            ///< Of the original.
    bool is_noise;

    double grid_scale, height_scale;
    int split;            ///< A coarse grid's squares are cut into this many cells a side, so that roads fit in.
    int cells_x, cells_z; ///< Of the whole terrain.
    double cell;          ///< The width of one.

    uint64_t seed;
    sp_terrain_band bands[SP_MAX_TERRAIN_BANDS];
    size_t band_count;
    double tree_density;
    bool has_water;
    double water_level;
} sp_land;

/// A copy, which is deinited too.
sp_land sp_land_hold(const sp_land *land);
void sp_land_deinit(sp_land *land);

/// Takes over the sheet. sp_land_describe and sp_land_forget_strokes must follow.
void sp_land_set_original(sp_land *land, sp_sheet *original, bool is_noise);

/// Takes the terrain's plain fields, once there is an original.
void sp_land_describe(sp_land *land, const sp_terrain *terrain);

void sp_land_forget_strokes(sp_land *land);

static inline sp_vec2 sp_land_size(const sp_land *land)
{
    return (sp_vec2){land->cells_x * land->cell, land->cells_z * land->cell};
}

/// The sculpted ground, before any grading.
double sp_land_height(const sp_land *land, sp_vec2 at);

/// The colour of one of its images, which is stretched over it.
sp_color sp_land_sample(const sp_land *land, const sp_sheet *image, sp_vec2 at);

/// Where ground of that height comes among the bands.
double sp_land_level(const sp_land *land, sp_vec2 at, double height);

/// From about -1 to 1, in patches about `width` across. Each `kind` has its own.
double sp_land_patchiness(const sp_land *land, sp_vec2 at, double width, int kind);
