/// Recast and Detour in C terms. It trusts its numbers to be finite.
#pragma once

#include <sprawl/base.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SP_RECAST_CORNERS = 6,
    SP_RECAST_POLYGON_BITS = 10, ///< These two share the 22 bits that Detour can spare in a reference.
    SP_RECAST_TILE_BITS = 12,
    SP_RECAST_PORTAL = 0x8000, ///< With a side added: 0 for -X, then +Z, +X and -Z.
    SP_RECAST_WALL = 0xffff,
};

/// Points in it are measured from the tile's origin: its least X and Z, at the bottom of all that it holds.
typedef struct sp_recast_recipe {
    int x, z; ///< The tile's number along each axis.
    double bottom, size, height;
    double cell_size, cell_height;
    double body_radius, body_height, step_height;
    const float *corners; ///< Nine numbers to a triangle.
    const bool *are_floors;
    size_t triangle_count;
    bool (*is_barred)(const void *context, sp_vec3 place); ///< Asked of every place on a floor; or NULL.
    const void *context;
} sp_recast_recipe;

/// Convex, and clockwise from above. Each edge runs from its corner to the next.
typedef struct sp_recast_polygon {
    float x[SP_RECAST_CORNERS], y[SP_RECAST_CORNERS], z[SP_RECAST_CORNERS];
    uint16_t beyond[SP_RECAST_CORNERS]; ///< A polygon of the same tile, a portal or a wall.
    int count;
} sp_recast_polygon;

typedef struct sp_recast_tile sp_recast_tile;

/// On any thread. NULL if there is nowhere to walk; `*has_failed` tells whether that is for being too intricate.
sp_recast_tile *sp_recast_tile_create(const sp_recast_recipe *recipe, bool *has_failed);
void sp_recast_tile_destroy(sp_recast_tile *tile);

const sp_recast_polygon *sp_recast_tile_polygons(const sp_recast_tile *tile, size_t *count);
size_t sp_recast_tile_bytes(const sp_recast_tile *tile);

/// Tiles joined up. Points are the world's, and a polygon is its tile's reference plus its number there; 0 is none.
typedef struct sp_recast_mesh sp_recast_mesh;

sp_recast_mesh *sp_recast_mesh_create(double tile_size);
void sp_recast_mesh_destroy(sp_recast_mesh *mesh);

/// The mesh borrows the tile until it is removed. Returns its reference.
uint32_t sp_recast_mesh_add(sp_recast_mesh *mesh, sp_recast_tile *tile);
void sp_recast_mesh_remove(sp_recast_mesh *mesh, uint32_t reference);

/// Of the polygons whose bounds reach into a box. Any thread may call these two.
uint32_t sp_recast_nearest(const sp_recast_mesh *mesh, sp_vec3 centre, sp_vec3 half_size, sp_vec3 *point);
double sp_recast_rough_height(const sp_recast_mesh *mesh, uint32_t polygon, sp_vec3 point);

typedef struct sp_recast_place {
    sp_vec3 point;
    uint32_t polygon;
} sp_recast_place;

/// Writes the corners of the way, from its start, and returns how many. It may end short of the goal.
size_t sp_recast_find_path(sp_recast_mesh *mesh, sp_recast_place from, sp_recast_place to, sp_recast_place *corners,
                           size_t capacity);

#ifdef __cplusplus
}
#endif
