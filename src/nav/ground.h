/// A built tile: its polygons, and their true heights. Private to this folder.
#pragma once

#include "nav/floors.h"
#include "nav/recast/bridge.h"
#include "nav/survey.h"

/// A zeroed one has nowhere to walk.
typedef struct sp_nav_ground {
    sp_vec3 origin; ///< What the points of its polygons and floors are measured from.
    const sp_recast_polygon *polygons;
    double *levels; ///< For each polygon: its height in the world, or NAN if it is not level.
    size_t polygon_count;
    sp_recast_tile *recast;
    bool is_too_intricate;
    sp_floors floors;
} sp_nav_ground;

/// On any thread.
sp_nav_ground sp_nav_ground_build(const sp_nav_survey *survey);
void sp_nav_ground_deinit(sp_nav_ground *ground);

size_t sp_nav_ground_bytes(const sp_nav_ground *ground);

static inline sp_vec3 sp_polygon_corner(const sp_recast_polygon *polygon, int i)
{
    return (sp_vec3){polygon->x[i], polygon->y[i], polygon->z[i]};
}

static inline int sp_polygon_next(const sp_recast_polygon *polygon, int i)
{
    return i + 1 < polygon->count ? i + 1 : 0;
}
