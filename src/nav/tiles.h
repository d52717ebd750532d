/// A world's tiles, and places on them. Private to this folder.
#pragma once

#include "core/map.h"
#include "core/tasks.h"
#include "nav/ground.h"
#include "nav/nav.h"

#include <stdatomic.h>

/// Detour's floats are too coarse any further from the origin.
#define SP_NAV_LIMIT 500000.0

enum {
    SP_MAX_NAV_TILES = 1 << SP_RECAST_TILE_BITS,
};

typedef struct sp_nav_tile {
    uint64_t base;              ///< Its first polygon: a serial number, over Detour's reference. 0 if it has none.
    _Atomic uint32_t wanted_at; ///< Walkers on any thread write it, all with the same value.
    sp_nav_ground ground;
    int x, z;
    uint64_t survey_hash; ///< Of its last order.
    bool is_built;
    bool is_outdated; ///< It waits to be ordered.
    bool is_ordered;
} sp_nav_tile;

typedef SP_ARRAY(sp_nav_tile *) sp_nav_tile_list;

typedef struct sp_nav_tiles {
    sp_recast_mesh *mesh; ///< NULL until a tile is wanted.
    sp_nav_tile **by_slot;
    uint32_t ticks, version;
    sp_nav_tile_list all;
    sp_map by_place;        ///< Positions in `all`.
    sp_nav_tile_list queue; ///< The outdated ones, in the order in which they became so.
    SP_ARRAY(struct sp_nav_order *) orders;
    sp_tasks *tasks;
    sp_deep_waters waters;
    sp_static_changes changes;
    uint64_t built;
    uint64_t previewed; ///< A hash of the last preview's revision and place.
    bool has_warned;
} sp_nav_tiles;

extern const sp_resource sp_nav_tiles_resource;

/// A polygon is in the low bits of its number. NULL if its tile has been replaced.
static inline sp_nav_tile *sp_nav_tile_of(const sp_nav_tiles *tiles, uint64_t polygon)
{
    sp_nav_tile *tile = tiles->by_slot[(polygon >> SP_RECAST_POLYGON_BITS) & (SP_MAX_NAV_TILES - 1)];
    return tile && tile->base >> SP_RECAST_POLYGON_BITS == polygon >> SP_RECAST_POLYGON_BITS ? tile : NULL;
}

/// NULL if it is not wanted.
sp_nav_tile *sp_nav_tile_at(const sp_nav_tiles *tiles, int x, int z);
sp_nav_tile *sp_nav_tile_under(const sp_nav_tiles *tiles, sp_vec3 point);

static inline bool sp_nav_covers(sp_vec3 point)
{
    return fabs(point.x) < SP_NAV_LIMIT && fabs(point.y) < SP_NAV_LIMIT && fabs(point.z) < SP_NAV_LIMIT;
}

/// Asks for the tiles within `reach` of a line, which the mesh must cover. Returns whether they are all there.
bool sp_nav_want_along(sp_world *world, sp_vec3 from, sp_vec3 to, double reach);

/// A point inside a polygon, with the ground's height.
typedef struct sp_nav_place {
    sp_nav_tile *tile;
    size_t polygon;
    sp_vec3 point;
} sp_nav_place;

static inline sp_recast_place sp_nav_place_for_recast(const sp_nav_place *place)
{
    return (sp_recast_place){place->point, (uint32_t)(place->tile->base + place->polygon)};
}

/// From a place that Detour has just given.
sp_nav_place sp_nav_place_of(const sp_nav_tiles *tiles, sp_recast_place given);

/// The nearest within some distance on the plan, and some height. False if there is none.
bool sp_nav_locate(const sp_nav_tiles *tiles, sp_vec3 point, double reach, double rise, sp_nav_place *place);

/// Goes straight towards a point, as far as the first wall.
void sp_nav_advance(const sp_nav_tiles *tiles, sp_nav_place *place, sp_vec3 to);

/// Whether a straight walk leads from one to the other.
bool sp_nav_is_clear(const sp_nav_tiles *tiles, const sp_nav_place *from, const sp_nav_place *to);
