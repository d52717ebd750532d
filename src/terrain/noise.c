#include "terrain/noise.h"

#include "core/hash.h"
#include "model/bounds.h"
#include "terrain/land.h"

#include <stb_perlin.h>

#define PERIOD 256.0 ///< Of the library's noise.

/// Plains rise evenly from the shore to here, and mountains ever more steeply from here on.
#define FOOTHILL_LEVEL 0.7
#define FOOTHILL_SHARE 0.2

#define RIM_LEVEL 0.05

/// Floats lose their fractions far from 0.
static float wrapped(double coordinate)
{
    return (float)(coordinate - PERIOD * floor(coordinate / PERIOD));
}

double sp_noise_at(sp_vec2 place, uint64_t seed)
{
    uint64_t bits = sp_hash_mix(seed + 1);
    sp_vec3 offset = {(double)(bits & UINT16_MAX), (double)(bits >> 16 & UINT16_MAX),
                      (double)(bits >> 32 & UINT16_MAX)};
    offset = sp_vec3_scale(offset, PERIOD / (UINT16_MAX + 1));
    // Turned, since the noise runs along its own axes, which would line up with the grid's.
    sp_vec2 turned = {0.8 * place.x - 0.6 * place.y, 0.6 * place.x + 0.8 * place.y};
    return stb_perlin_noise3(wrapped(turned.x + offset.x), wrapped(turned.y + offset.y), (float)offset.z, 0, 0, 0);
}

static double share_of(double level)
{
    if (level < FOOTHILL_LEVEL) {
        return FOOTHILL_SHARE * (level - SP_SHORE_LEVEL) / (FOOTHILL_LEVEL - SP_SHORE_LEVEL);
    }
    double climb = (level - FOOTHILL_LEVEL) / (1 - FOOTHILL_LEVEL);
    return FOOTHILL_SHARE + (1 - FOOTHILL_SHARE) * climb * climb;
}

double sp_noise_level_of(double share)
{
    if (share < FOOTHILL_SHARE) {
        return sp_lerp(SP_SHORE_LEVEL, FOOTHILL_LEVEL, share / FOOTHILL_SHARE);
    }
    return sp_lerp(FOOTHILL_LEVEL, 1, sqrt((share - FOOTHILL_SHARE) / (1 - FOOTHILL_SHARE)));
}

static double sum_octaves(const sp_terrain *terrain, int x, int z)
{
    // Perlin's hills are half as wide again as those of simplex noise, which Scale is stated for.
    double frequency = 1.5 / (terrain->scale * terrain->scale);
    double weight = 1;
    double sum = 0;
    for (int octave = 0; octave < terrain->octaves; octave++) {
        uint64_t seed = (uint64_t)(uint32_t)terrain->seed << 8 | (uint64_t)octave;
        sum += weight * sp_noise_at((sp_vec2){x * frequency, z * frequency}, ~seed);
        frequency *= terrain->lacunarity;
        weight *= terrain->persistence;
    }
    return sum;
}

/// 1 inland, and 0 at the edges, with rounded corners.
static double inlandness(int size, int x, int z)
{
    double across = 2.0 * x / (size - 1) - 1;
    double along = 2.0 * z / (size - 1) - 1;
    return 1 - sp_ease_between(sqrt(sqrt(pow(across, 4) + pow(along, 4))), 0.62, 1);
}

sp_sheet *sp_noise_heights(const sp_terrain *terrain)
{
    int size = terrain->size;
    sp_sheet *sheet = sp_sheet_create(size, size, NULL);
    double least = INFINITY;
    double most = -INFINITY;
    for (int i = 0; i < size * size; i++) {
        sheet->heights[i] = (float)sum_octaves(terrain, i % size, i / size);
        least = sp_lesser(least, sheet->heights[i]);
        most = sp_greater(most, sheet->heights[i]);
    }
    for (int i = 0; i < size * size; i++) {
        double level = most > least ? (sheet->heights[i] - least) / (most - least) : SP_BEACH_TOP_LEVEL;
        if (terrain->has_water) {
            level = sp_lerp(RIM_LEVEL, level, inlandness(size, i % size, i / size));
        }
        sheet->heights[i] = (float)(terrain->height_scale * share_of(level));
    }
    return sheet;
}
