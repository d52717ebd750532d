#include "terrain/land.h"

#include "model/bounds.h"
#include "terrain/noise.h"

enum {
    MOST_SPLIT_CELLS = 2048, ///< Along a side.
};

#define WIDEST_CELL 4.0

/// How a height map's metres count as levels.
#define BEACH_HEIGHT 2.0
#define LEVEL_A_METRE_DOWN 0.02
#define LEVEL_A_METRE_UP 0.00025

sp_land sp_land_hold(const sp_land *land)
{
    sp_sheet_hold(land->original);
    sp_sheet_hold(land->heights);
    sp_sheet_hold(land->colors);
    sp_sheet_hold(land->trees);
    return *land;
}

void sp_land_deinit(sp_land *land)
{
    sp_sheet_release(land->original);
    sp_sheet_release(land->heights);
    sp_sheet_release(land->colors);
    sp_sheet_release(land->trees);
    *land = (sp_land){0};
}

static size_t count_of(const sp_sheet *sheet)
{
    return (size_t)sheet->width * (size_t)sheet->height;
}

void sp_land_set_original(sp_land *land, sp_sheet *original, bool is_noise)
{
    sp_sheet_release(land->original);
    land->original = original;
    land->is_noise = is_noise;
    land->lowest = INFINITY;
    for (size_t i = 0; i < count_of(original); i++) {
        land->lowest = sp_lesser(land->lowest, original->heights[i]);
    }
}

void sp_land_describe(sp_land *land, const sp_terrain *terrain)
{
    int squares_x = land->original->width - 1;
    int squares_z = land->original->height - 1;
    int most_split = MOST_SPLIT_CELLS / (squares_x > squares_z ? squares_x : squares_z);
    land->split = (int)fmax(fmin(ceil(terrain->grid_scale / WIDEST_CELL), most_split), 1);
    land->cells_x = squares_x * land->split;
    land->cells_z = squares_z * land->split;
    land->cell = terrain->grid_scale / land->split;
    land->grid_scale = terrain->grid_scale;
    land->height_scale = terrain->height_scale;
    land->seed = (uint32_t)terrain->seed;
    land->band_count = terrain->bands.count < SP_MAX_TERRAIN_BANDS ? terrain->bands.count : SP_MAX_TERRAIN_BANDS;
    for (size_t i = 0; i < land->band_count; i++) {
        land->bands[i] = terrain->bands.items[i];
    }
    land->tree_density = terrain->tree_density;
    land->has_water = terrain->has_water;
    land->water_level = terrain->water_level;
}

static bool has_painted_lakes(const sp_land *land)
{
    return land->is_noise && !land->has_water;
}

void sp_land_forget_strokes(sp_land *land)
{
    sp_sheet_release(land->heights);
    land->heights = sp_sheet_hold(land->original);
    if (has_painted_lakes(land)) {
        sp_sheet_unshare(&land->heights);
        for (size_t i = 0; i < count_of(land->heights); i++) {
            land->heights->heights[i] = (float)sp_greater(land->heights->heights[i], 0);
        }
    }
}

double sp_land_height(const sp_land *land, sp_vec2 at)
{
    return sp_sheet_height_between(land->heights, sp_vec2_scale(at, 1 / land->grid_scale));
}

sp_color sp_land_sample(const sp_land *land, const sp_sheet *image, sp_vec2 at)
{
    sp_vec2 size = sp_land_size(land);
    return sp_sheet_color(image, (sp_vec2){at.x / size.x, at.y / size.y});
}

static double level_on_map(const sp_land *land, double height)
{
    if (!land->has_water) {
        return SP_BEACH_TOP_LEVEL + LEVEL_A_METRE_UP * sp_greater(height - land->lowest, 0);
    }
    double above = height - land->water_level;
    if (above < 0) {
        return SP_SHORE_LEVEL + LEVEL_A_METRE_DOWN * above;
    }
    return above < BEACH_HEIGHT ? sp_lerp(SP_SHORE_LEVEL, SP_BEACH_TOP_LEVEL, above / BEACH_HEIGHT)
                                : SP_BEACH_TOP_LEVEL + LEVEL_A_METRE_UP * (above - BEACH_HEIGHT);
}

double sp_land_level(const sp_land *land, sp_vec2 at, double height)
{
    if (!land->is_noise || land->height_scale <= 0) {
        return level_on_map(land, height);
    }
    if (land->has_water) {
        return sp_noise_level_of((height - land->water_level) / land->height_scale);
    }
    // What has been raised out of a painted lake is dry, however deep that was.
    double bed = sp_lesser(sp_sheet_height_between(land->original, sp_vec2_scale(at, 1 / land->grid_scale)), 0);
    return sp_noise_level_of((height + bed * (1 - sp_ease_between(height, 0, 0.5))) / land->height_scale);
}

double sp_land_patchiness(const sp_land *land, sp_vec2 at, double width, int kind)
{
    return 1.6 * sp_noise_at(sp_vec2_scale(at, 1 / width), land->seed * 16 + (uint64_t)kind);
}
