#include "city/island.h"

#include "core/hash.h"
#include "model/region/grid.h"
#include "terrain/noise.h"

#define DISTRICT_SIZE 400.0

/// From the city's limit to the far side of the mountains round it.
#define WILDS 900.0

#define SEA_BED (-12.0)

enum noise_kind {
    COAST,
    WARP_X,
    WARP_Z,
    HILLS,
    MOUNTAINS,
    RIDGES,
    CRAGS,
    ISLAND,
    MEADOWS,
    WOODS,
    MEANDERS,
};

double sp_island_noise(const sp_island *land, sp_vec2 point, double size, int kind)
{
    // The noise is 0 at whole numbers, which must not fall on the city's axes.
    sp_vec2 place = sp_vec2_add_scaled((sp_vec2){17.37, 9.61}, point, 1 / size);
    return sp_noise_at(place, sp_hash_combine(land->seed, (uint64_t)kind));
}

double sp_island_shore(const sp_island *land, double x)
{
    double across = x / land->radius;
    double bay = 0.13 * exp(-2.2 * across * across);
    return land->radius * (0.74 - bay + 0.2 * sp_island_noise(land, (sp_vec2){x, 0}, 0.85 * land->radius, COAST));
}

sp_vec2 sp_island_place(const sp_island *land, double column, double row)
{
    double across = 2 * column / land->columns - 1;
    double inland = row / land->rows;
    sp_vec2 point = {across * land->radius * (1 - 0.26 * inland * inland * inland), 0};
    double back = -land->radius * (1 - 0.2 * across * across);
    double warp = 0.42 * land->radius / land->columns * (0.5 + 1.5 * inland);
    sp_vec2 sample = {column, row};
    point.x += warp * sp_island_noise(land, sample, 1.7, WARP_X);
    point.y = sp_lerp(sp_island_shore(land, point.x) - SP_BEACH_DEPTH, back, inland);
    point.y += warp * fmin(row, 1) * sp_island_noise(land, sample, 1.7, WARP_Z);
    return point;
}

double sp_island_level(const sp_island *land, sp_vec2 point)
{
    double run = fmin(land->radius, 1400);
    double rise = sp_ease_between(-point.y - 0.2 * land->radius, 0, run);
    return SP_STREET_LEVEL + 0.036 * run * rise * (1 + 0.6 * sp_island_noise(land, point, 0.5 * run, HILLS));
}

double sp_island_to_river(const sp_island *land, sp_vec2 point)
{
    double shore = land->lake_radius * (1 + 0.45 * sp_island_noise(land, point, 1.3 * land->lake_radius, MEANDERS));
    return fmin(sp_line_nearest(&land->river, point).distance - SP_RIVER_HALF_WIDTH,
                sp_vec2_distance(point, land->lake) - shore);
}

static void trace_river(sp_island *land)
{
    const int steps_per_row = 10;
    double middle = land->river_column + 0.5;
    sp_vec2 mouth = sp_island_place(land, middle, 0);
    sp_line_add(&land->river, (sp_vec3){mouth.x, 0, mouth.y + 2 * SP_BEACH_DEPTH});
    for (int i = 0; i <= land->lake_row * steps_per_row + steps_per_row / 2; i++) {
        double row = (double)i / steps_per_row;
        // It runs straight under each avenue, and wanders between them.
        double wander = pow(sin(SP_PI * row), 2) * 0.35 * sp_island_noise(land, (sp_vec2){row, 0}, 0.9, MEANDERS);
        land->lake = sp_island_place(land, middle + wander, row);
        sp_line_add(&land->river, sp_at_height(land->lake, 0));
    }
    land->lake_radius = 0.34 * land->radius / land->columns;
}

static void trace_limit(sp_island *land)
{
    const int steps = 12;
    const sp_vec2 corners[] = {{0, 0}, {0, land->rows}, {land->columns, land->rows}, {land->columns, 0}};
    sp_ring outline = {0};
    for (size_t side = 0; side + 1 < SP_COUNT(corners); side++) {
        for (int i = 0; i <= steps; i++) {
            sp_vec2 at = sp_vec2_lerp(corners[side], corners[side + 1], (double)i / steps);
            sp_line_add(&land->limit, sp_at_height(sp_island_place(land, at.x, at.y), 0));
            sp_array_push(&outline, sp_island_place(land, at.x, at.y));
        }
    }
    sp_array_push(&outline, (sp_vec2){land->radius, 2 * land->radius});
    sp_array_push(&outline, (sp_vec2){-land->radius, 2 * land->radius});
    sp_region_add_outline(&land->within_limit, outline.items, outline.count);
    sp_array_deinit(&outline);
}

sp_island sp_island_of(uint64_t seed, double size)
{
    sp_random random = sp_random_stream(seed, "land");
    sp_island land = {.seed = seed, .radius = size / 2, .columns = (int)fmax(round(size / DISTRICT_SIZE), 3)};
    land.rows = (int)fmax(round(0.8 * land.columns), 3);
    land.towards_docks = sp_random_below(&random, 2) ? 1 : -1;
    land.downtown_column = land.columns / 2;
    land.river_column = land.downtown_column + land.towards_docks * (land.columns < 7 ? 1 : 2);
    land.river_column = (int)sp_clamp(land.river_column, 0, land.columns - 1);
    land.lake_row = land.rows / 2 - (land.rows > 3 && sp_random_below(&random, 3) == 0);
    trace_river(&land);
    trace_limit(&land);
    return land;
}

void sp_island_deinit(sp_island *land)
{
    sp_array_deinit(&land->river);
    sp_array_deinit(&land->limit);
    sp_region_deinit(&land->within_limit);
}

static double mountains_at(const sp_island *land, sp_vec2 point)
{
    double ridge = 1 - 1.6 * fabs(sp_island_noise(land, point, 420, RIDGES));
    return 75 + 110 * sp_island_noise(land, point, 700, MOUNTAINS) + 70 * ridge * ridge +
           16 * sp_island_noise(land, point, 110, CRAGS);
}

/// From 1 inland to 0 at the terrain's edge.
static double island_at(const sp_island *land, sp_vec2 point)
{
    sp_vec2 share = sp_vec2_scale(point, 1 / (land->radius + WILDS));
    double out = sqrt(sqrt(pow(share.x, 4) + pow(share.y, 4))) * (land->radius + WILDS);
    return sp_ease_between(land->radius + WILDS - out + 140 * sp_island_noise(land, point, 500, ISLAND), 90, 520);
}

static sp_soil soil_of(const sp_island *land, sp_vec2 point, double inland, sp_patch valley)
{
    const sp_rgb sand = 0xe8d8a8;
    if (inland < -200) {
        return (sp_soil){(float)SEA_BED, sand, 0};
    }
    double wild = sp_region_contains(&land->within_limit, point) ? 0 : sp_line_nearest(&land->limit, point).distance;
    double height = sp_island_level(land, point);
    if (wild > 0) {
        height +=
            sp_ease_between(wild, 45, 480) * sp_ease_between(inland, 40, 600) * fmax(mountains_at(land, point), 0);
        height = sp_lerp(SEA_BED, height, island_at(land, point));
    }
    height = fmin(height, inland < 0 ? 0.06 * inland : sp_lerp(0.05 * inland, height, sp_ease_between(inland, 30, 65)));
    double to_river = sp_patches_meet(valley, sp_patch_around(point, 0)) ? sp_island_to_river(land, point) : INFINITY;
    height =
        fmin(height, sp_lerp(-3.5, height, sp_ease_between(to_river, -12, 10 + 2 * fmax(height - SP_STREET_LEVEL, 0))));

    double woods = sp_ease_between(sp_island_noise(land, point, 230, WOODS) + wild / 1500, -0.12, 0.15) *
                   sp_ease_between(wild, 25, 90);
    woods *= (1 - sp_ease_between(height, 130, 185)) * sp_ease_between(inland, 60, 130);
    sp_rgb color = sp_rgb_mix(0x82ae5a, 0x9ec068, 0.5 + sp_island_noise(land, point, 90, MEADOWS));
    color = sp_rgb_mix(color, 0x628f52, woods);
    color =
        sp_rgb_mix(color, 0x9c9a84, sp_ease_between(height + 50 * sp_island_noise(land, point, 60, CRAGS), 140, 215));
    double beach = fmax(1 - sp_ease_between(inland, 58, 70), 1 - sp_ease_between(height, 0.6, wild > 0 ? 4 : 1.6));
    return (sp_soil){(float)height, sp_rgb_mix(color, sand, beach), (float)(fmax(woods, 0.12) * (1 - beach))};
}

sp_ground sp_island_ground(const sp_island *land)
{
    sp_ground ground = sp_ground_blank(land->radius + WILDS, land->radius > 2000 ? 8 : 4);
    sp_patch valley = sp_patch_grown(sp_line_patch(&land->river), 2 * land->lake_radius + 60);
    for (int x = 0; x < ground.side; x++) {
        double shore = sp_island_shore(land, sp_ground_place(&ground, x, 0).x);
        for (int z = 0; z < ground.side; z++) {
            sp_vec2 point = sp_ground_place(&ground, x, z);
            ground.soil[(size_t)z * (size_t)ground.side + (size_t)x] = soil_of(land, point, shore - point.y, valley);
        }
    }
    return ground;
}
