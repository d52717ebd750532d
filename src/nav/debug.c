// The mesh as lines.
#include "nav/tiles.h"

/// Edges are drawn in pieces this long, so that they lie on the ground.
#define PIECE_LENGTH 2.0

static sp_vec3 on_ground(const sp_nav_tiles *tiles, const sp_nav_tile *tile, size_t polygon, sp_vec3 within)
{
    sp_recast_place rough = {sp_vec3_add(within, tile->ground.origin), (uint32_t)(tile->base + polygon)};
    return sp_vec3_add_scaled(sp_nav_place_of(tiles, rough).point, SP_UP, 0.05);
}

static void add_polygon(const sp_nav_tiles *tiles, const sp_nav_tile *tile, size_t number, sp_debug_lines *lines)
{
    const sp_color wall_color = {1, 0.1, 0.1, 1};
    const sp_color open_color = {0.1, 0.45, 1, 1};
    const sp_recast_polygon *polygon = &tile->ground.polygons[number];
    for (int edge = 0; edge < polygon->count; edge++) {
        if (polygon->beyond[edge] < number) {
            continue;
        }
        sp_vec3 a = sp_polygon_corner(polygon, edge);
        sp_vec3 b = sp_polygon_corner(polygon, sp_polygon_next(polygon, edge));
        sp_debug_line line = {.to = on_ground(tiles, tile, number, a), .can_be_hidden = true};
        line.color = polygon->beyond[edge] == SP_RECAST_WALL ? wall_color : open_color;
        int pieces = isnan(tile->ground.levels[number]) ? (int)ceil(sp_vec3_distance(a, b) / PIECE_LENGTH) : 1;
        for (int i = 1; i <= pieces; i++) {
            line.from = line.to;
            line.to = on_ground(tiles, tile, number, sp_vec3_lerp(a, b, (double)i / pieces));
            sp_array_push(lines, line);
        }
    }
}

void sp_nav_debug_lines(const sp_world *world, sp_vec3 centre, double reach, sp_debug_lines *lines)
{
    const sp_nav_tiles *tiles = sp_resource_get(world, &sp_nav_tiles_resource);
    SP_EACH (sp_nav_tile *const, tile, &tiles->all) {
        sp_bounds bounds = sp_nav_tile_bounds((*tile)->x, (*tile)->z);
        if (sp_bounds_distance(&bounds, centre) > reach) {
            continue;
        }
        for (size_t i = 0; i < (*tile)->ground.polygon_count; i++) {
            add_polygon(tiles, *tile, i, lines);
        }
    }
}
