#include "terrain/cover.h"

#include "terrain/woods.h"

#define BAND_BLEND 0.025 ///< In levels, below each limit.
#define BAND_WANDER 0.02

/// The upward part of the normal where rock starts to show, and where it is bare.
#define FIRST_ROCK 0.8
#define BARE_ROCK 0.72

#define THICK_WOOD 70.0 ///< Trees a hectare.

static const sp_vec3 rock = {0.56, 0.53, 0.49};
static const sp_vec3 dry_tint = {1.13, 1.03, 0.95};
static const sp_vec3 lush_tint = {0.88, 0.96, 0.97};
static const sp_vec3 wood_tint = {0.8, 0.86, 0.8};

static sp_vec3 channels_of(sp_color color)
{
    return (sp_vec3){color.r, color.g, color.b};
}

static sp_vec3 band_color(const sp_land *land, double level)
{
    if (land->band_count == 0) {
        return sp_rgb_channels(SP_RGB_GRASS);
    }
    sp_vec3 color = channels_of(land->bands[0].color);
    for (size_t i = 1; i < land->band_count; i++) {
        double limit = land->bands[i - 1].limit;
        color =
            sp_vec3_lerp(color, channels_of(land->bands[i].color), sp_ease_between(level, limit - BAND_BLEND, limit));
    }
    return color;
}

static sp_vec3 tinted(sp_vec3 color, sp_vec3 tint, double amount)
{
    return sp_vec3_lerp(color, sp_vec3_mul(color, tint), amount);
}

static double greenness_of(sp_vec3 color)
{
    return sp_ease_between(color.y - sp_greater(color.x, color.z), 0, 0.12);
}

/// Dry and lush patches in what is green, and light and dark ones in all.
static sp_vec3 mottled(const sp_land *land, sp_vec3 color, sp_vec2 at)
{
    double dryness = 0.65 * sp_land_patchiness(land, at, 170, 0) + 0.45 * sp_land_patchiness(land, at, 43, 1);
    color = tinted(color, dryness > 0 ? dry_tint : lush_tint, greenness_of(color) * fabs(dryness));
    return sp_vec3_scale(color, 1 + 0.03 * sp_land_patchiness(land, at, 13, 2));
}

/// Tilted beds of lighter and darker stone, with crags, on what is steep and not green.
static sp_vec3 layered(const sp_land *land, sp_vec3 color, sp_vec3 position, double steepness)
{
    double amount = steepness * (1 - greenness_of(color));
    if (amount <= 0) {
        return color;
    }
    sp_vec2 across_beds = {position.y + 0.15 * position.x, 0.12 * position.z};
    double beds = sp_land_patchiness(land, across_beds, 4.5, 7);
    double crags = sp_land_patchiness(land, sp_on_plan(position), 5, 8);
    return sp_vec3_scale(color, 1 + amount * (0.15 * beds + 0.1 * crags));
}

sp_vec3 sp_cover_color(const sp_tile *tile, sp_vec3 position, sp_vec3 normal)
{
    const sp_land *land = &tile->land;
    sp_vec2 at = sp_on_plan(position);
    double level = sp_land_level(land, at, position.y);
    double wander = sp_land_patchiness(land, at, 21, 3);
    double inland = sp_ease_between(level, SP_BEACH_TOP_LEVEL, SP_BEACH_TOP_LEVEL + 2 * BAND_WANDER);
    sp_vec3 color = band_color(land, level + inland * BAND_WANDER * wander);
    color = sp_vec3_lerp(color, sp_vec3_scale(rock, 1 + 0.1 * wander),
                         sp_ease_between(normal.y + 0.03 * wander, FIRST_ROCK, BARE_ROCK));
    color = layered(land, color, position, sp_ease_between(normal.y, 0.97, FIRST_ROCK));
    if (land->colors) {
        sp_color laid = sp_land_sample(land, land->colors, at);
        color = sp_vec3_add_scaled(channels_of(laid), color, 1 - laid.a);
    }
    color = mottled(land, color, at);
    color = tinted(color, wood_tint, sp_lesser(sp_woods_density(tile, at, level) / THICK_WOOD, 1));
    SP_EACH (const sp_terrain_stroke, mark, &tile->marks) {
        if (mark->tool == SP_TERRAIN_PAINT) {
            double amount = sp_clamp(mark->amount, 0, 1) * mark->color.a * sp_stroke_weight(mark, at);
            color = sp_vec3_lerp(color, channels_of(mark->color), amount);
        }
    }
    return color;
}
