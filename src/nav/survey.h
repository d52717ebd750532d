/// All that a tile is made from. It refers to nothing in the world, so that a worker can have it. Private to nav/.
#pragma once

#include "model/region/region.h"
#include "physics/statics.h"

#define SP_NAV_TILE_SIZE 16.0

/// What lies this near to a tile shapes it too.
#define SP_NAV_TILE_MARGIN 2.0

/// Where no one walks, though there is ground: inside a building, or in deep water.
typedef struct sp_nav_bar {
    sp_region plan;
    sp_bounds bounds;
} sp_nav_bar;

typedef struct sp_nav_survey {
    int x, z;
    sp_statics statics;
    SP_ARRAY(sp_nav_bar) bars;
} sp_nav_survey;

/// The part of a BuoyancyVolume that is too deep to wade through.
typedef struct sp_deep_water {
    sp_vec2 corners[4];
    sp_bounds bounds;
} sp_deep_water;

typedef SP_ARRAY(sp_deep_water) sp_deep_waters;

/// Brings the list up to date, and appends the places where it has changed enough to matter.
void sp_deep_waters_follow(const sp_world *world, sp_deep_waters *waters, sp_static_changes *changes);

/// With its margin, and at every height.
sp_bounds sp_nav_tile_bounds(int x, int z);

/// From `sketched`, or from physics if that is NULL.
sp_nav_survey sp_nav_survey_tile(const sp_world *world, const sp_statics *sketched, const sp_deep_waters *waters, int x,
                                 int z);
void sp_nav_survey_deinit(sp_nav_survey *survey);

/// The same for two surveys that would give the same tile.
uint64_t sp_nav_survey_hash(const sp_nav_survey *survey);

/// Whether there is only gentle ground, which is quick to make a tile of.
bool sp_nav_survey_is_open(const sp_nav_survey *survey);

static inline sp_bounds sp_bounds_of_points(const sp_vec3 *points, size_t count)
{
    sp_bounds bounds = SP_BOUNDS_EMPTY;
    for (size_t i = 0; i < count; i++) {
        bounds = sp_bounds_join(bounds, (sp_bounds){points[i], points[i]});
    }
    return bounds;
}

/// Of unit length; or zero, if the three corners are in a line.
static inline sp_vec3 sp_normal_of(const sp_vec3 *corners)
{
    return sp_vec3_normalize(sp_vec3_cross(sp_vec3_sub(corners[1], corners[0]), sp_vec3_sub(corners[2], corners[0])));
}
