// Walking over the polygons. Detour's own walk is in the world's floats, and is for one thread at a time.
#include "nav/tiles.h"

/// How far from the mesh someone is still taken to be on it: against a wall, say, or placed a little high.
#define SNAP_REACH 1.0
#define SNAP_RISE 2.0

/// In square metres: a point this little outside an edge is on it.
#define ON_EDGE 1e-8

/// After a step no longer than this, the last height still tells which floor is meant.
#define SHORT_STEP 0.5

/// Two tiles' edges that differ more in height are different storeys.
#define MOST_PORTAL_RISE 1.2

enum {
    MOST_CROSSINGS = 512,
    MOST_WALLS = 4,
    NO_EDGE = -1,
};

static const sp_recast_polygon *polygon_of(const sp_nav_place *place)
{
    return &place->tile->ground.polygons[place->polygon];
}

static sp_vec2 within_tile(const sp_nav_tile *tile, sp_vec3 point)
{
    return sp_on_plan(sp_vec3_sub(point, tile->ground.origin));
}

static void move_to(sp_nav_place *place, sp_vec2 within)
{
    place->point = sp_at_height(sp_vec2_add(within, sp_on_plan(place->tile->ground.origin)), place->point.y);
}

static sp_vec2 corner_of(const sp_recast_polygon *polygon, int i)
{
    return (sp_vec2){polygon->x[i], polygon->z[i]};
}

static sp_vec2 edge_of(const sp_recast_polygon *polygon, int i)
{
    return sp_vec2_sub(corner_of(polygon, sp_polygon_next(polygon, i)), corner_of(polygon, i));
}

/// Above 0 beyond the edge.
static double outside(const sp_recast_polygon *polygon, int edge, sp_vec2 point)
{
    return sp_vec2_cross(edge_of(polygon, edge), sp_vec2_sub(point, corner_of(polygon, edge)));
}

static bool holds(const sp_recast_polygon *polygon, sp_vec2 point)
{
    for (int edge = 0; edge < polygon->count; edge++) {
        if (!(outside(polygon, edge, point) <= ON_EDGE)) {
            return false;
        }
    }
    return true;
}

/// With the edge's rough height.
static sp_vec3 nearest_on_edge(const sp_recast_polygon *polygon, int edge, sp_vec2 point)
{
    sp_vec3 a = sp_polygon_corner(polygon, edge);
    sp_vec3 b = sp_polygon_corner(polygon, sp_polygon_next(polygon, edge));
    return sp_vec3_lerp(a, b, sp_vec2_nearest_share(sp_on_plan(a), sp_on_plan(b), point));
}

static void move_inside(sp_nav_place *place)
{
    const sp_recast_polygon *polygon = polygon_of(place);
    sp_vec2 point = within_tile(place->tile, place->point);
    if (holds(polygon, point)) {
        return;
    }
    double least = INFINITY;
    for (int edge = 0; edge < polygon->count; edge++) {
        sp_vec2 nearest = sp_on_plan(nearest_on_edge(polygon, edge, point));
        if (sp_vec2_distance(nearest, point) < least) {
            least = sp_vec2_distance(nearest, point);
            move_to(place, nearest);
        }
    }
}

static double height_of(const sp_nav_tiles *tiles, const sp_nav_place *place, bool is_near_ground)
{
    const sp_nav_ground *ground = &place->tile->ground;
    if (!isnan(ground->levels[place->polygon])) {
        return ground->levels[place->polygon];
    }
    sp_vec3 point = place->point;
    if (!is_near_ground) {
        point.y = sp_recast_rough_height(tiles->mesh, sp_nav_place_for_recast(place).polygon, point);
    }
    double height = sp_floors_height(&ground->floors, sp_vec3_sub(point, ground->origin));
    return isnan(height) ? point.y : ground->origin.y + height;
}

static sp_nav_place place_near(const sp_nav_tiles *tiles, uint32_t polygon, sp_vec3 point)
{
    sp_nav_place place = {tiles->by_slot[(polygon >> SP_RECAST_POLYGON_BITS) & (SP_MAX_NAV_TILES - 1)],
                          polygon & ((1U << SP_RECAST_POLYGON_BITS) - 1), point};
    move_inside(&place);
    place.point.y = height_of(tiles, &place, false);
    return place;
}

sp_nav_place sp_nav_place_of(const sp_nav_tiles *tiles, sp_recast_place given)
{
    return place_near(tiles, given.polygon, given.point);
}

bool sp_nav_locate(const sp_nav_tiles *tiles, sp_vec3 point, double reach, double rise, sp_nav_place *place)
{
    sp_vec3 nearest;
    uint32_t polygon = sp_recast_nearest(tiles->mesh, point, (sp_vec3){reach, rise, reach}, &nearest);
    if (polygon == 0) {
        return false;
    }
    *place = place_near(tiles, polygon, point);
    return sp_vec2_distance(sp_on_plan(place->point), sp_on_plan(point)) <= reach &&
           fabs(place->point.y - point.y) <= rise;
}

/// The edge by which a line from inside leaves, and where. At a corner, an open edge is taken before a wall.
static int find_exit(const sp_recast_polygon *polygon, sp_vec2 from, sp_vec2 to, sp_vec2 *exit)
{
    double share = INFINITY;
    for (int edge = 0; edge < polygon->count; edge++) {
        double beyond = outside(polygon, edge, to);
        if (beyond > ON_EDGE) {
            double before = sp_greater(-outside(polygon, edge, from), 0);
            share = sp_lesser(share, before / (before + beyond));
        }
    }
    if (isinf(share)) {
        return NO_EDGE;
    }
    sp_vec2 crossing = sp_vec2_lerp(from, to, share);
    int best = NO_EDGE;
    double least = INFINITY;
    for (int edge = 0; edge < polygon->count; edge++) {
        sp_vec2 nearest = sp_on_plan(nearest_on_edge(polygon, edge, crossing));
        double rank = sp_vec2_distance(nearest, crossing) + (polygon->beyond[edge] == SP_RECAST_WALL ? 1e-6 : 0);
        if (outside(polygon, edge, to) > ON_EDGE && rank < least) {
            least = rank;
            best = edge;
            *exit = nearest;
        }
    }
    return best;
}

/// Steps from a point on a tile's border into the polygon that meets it there. False if none does.
static bool cross_portal(const sp_nav_tiles *tiles, sp_nav_place *place, int edge)
{
    static const int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    int side = polygon_of(place)->beyond[edge] & 3;
    sp_nav_tile *next = sp_nav_tile_at(tiles, place->tile->x + steps[side][0], place->tile->z + steps[side][1]);
    if (!next) {
        return false;
    }
    sp_vec3 own = nearest_on_edge(polygon_of(place), edge, within_tile(place->tile, place->point));
    sp_vec3 there = sp_vec3_add(own, sp_vec3_sub(place->tile->ground.origin, next->ground.origin));
    for (size_t i = 0; i < next->ground.polygon_count; i++) {
        const sp_recast_polygon *polygon = &next->ground.polygons[i];
        for (int n = 0; n < polygon->count; n++) {
            if (polygon->beyond[n] != SP_RECAST_PORTAL + (side + 2) % 4) {
                continue;
            }
            sp_vec3 nearest = nearest_on_edge(polygon, n, sp_on_plan(there));
            if (sp_vec2_distance(sp_on_plan(nearest), sp_on_plan(there)) < 0.01 &&
                fabs(nearest.y - there.y) < MOST_PORTAL_RISE) {
                *place = (sp_nav_place){next, i, place->point};
                move_to(place, sp_on_plan(nearest));
                return true;
            }
        }
    }
    return false;
}

static bool cross(const sp_nav_tiles *tiles, sp_nav_place *place, int edge)
{
    uint16_t beyond = polygon_of(place)->beyond[edge];
    if (beyond < SP_RECAST_PORTAL) {
        place->polygon = beyond;
        return true;
    }
    return beyond != SP_RECAST_WALL && cross_portal(tiles, place, edge);
}

/// Goes straight towards a point, leaving the height as it was. False, with the direction of the wall, if it is
/// stopped.
static bool walk(const sp_nav_tiles *tiles, sp_nav_place *place, sp_vec3 to, sp_vec2 *wall)
{
    *wall = (sp_vec2){0, 0};
    for (int i = 0; i < MOST_CROSSINGS; i++) {
        const sp_recast_polygon *polygon = polygon_of(place);
        sp_vec2 exit = {0, 0};
        int edge = find_exit(polygon, within_tile(place->tile, place->point), within_tile(place->tile, to), &exit);
        if (edge == NO_EDGE) {
            place->point = (sp_vec3){to.x, place->point.y, to.z};
            return true;
        }
        move_to(place, exit);
        if (!cross(tiles, place, edge)) {
            *wall = sp_vec2_normalize(edge_of(polygon, edge));
            return false;
        }
    }
    return false;
}

void sp_nav_advance(const sp_nav_tiles *tiles, sp_nav_place *place, sp_vec3 to)
{
    sp_vec2 wall;
    walk(tiles, place, to, &wall);
    place->point.y = height_of(tiles, place, false);
}

bool sp_nav_is_clear(const sp_nav_tiles *tiles, const sp_nav_place *from, const sp_nav_place *to)
{
    sp_nav_place place = *from;
    sp_nav_advance(tiles, &place, to->point);
    return sp_vec2_distance(sp_on_plan(place.point), sp_on_plan(to->point)) < 1e-3 &&
           fabs(place.point.y - to->point.y) < MOST_PORTAL_RISE;
}

static void slide(const sp_nav_tiles *tiles, sp_nav_place *place, sp_vec3 to)
{
    sp_vec2 meant = sp_on_plan(sp_vec3_sub(to, place->point));
    sp_vec2 wall;
    for (int i = 0; i < MOST_WALLS && !walk(tiles, place, to, &wall); i++) {
        sp_vec2 left = sp_vec2_scale(wall, sp_vec2_dot(wall, sp_on_plan(sp_vec3_sub(to, place->point))));
        if (sp_vec2_dot(left, meant) <= 0) { // It is in a corner.
            return;
        }
        to = sp_vec3_add(place->point, sp_at_height(left, 0));
    }
}

/// Where the spot is: in its own polygon, unless someone has moved it or the tile has been replaced.
static bool take_up(const sp_nav_tiles *tiles, const sp_nav_spot *spot, sp_nav_place *place)
{
    *place = (sp_nav_place){sp_nav_tile_of(tiles, spot->polygon), 0, spot->position};
    if (place->tile) {
        place->polygon = spot->polygon - place->tile->base;
        if (holds(polygon_of(place), within_tile(place->tile, spot->position))) {
            return true;
        }
    }
    const sp_nav_tile *under = sp_nav_covers(spot->position) ? sp_nav_tile_under(tiles, spot->position) : NULL;
    return under && under->is_built && sp_nav_locate(tiles, spot->position, SNAP_REACH, SNAP_RISE, place);
}

bool sp_nav_slide(const sp_world *world, sp_nav_spot *spot, sp_vec3 to)
{
    const sp_nav_tiles *tiles = sp_resource_get(world, &sp_nav_tiles_resource);
    sp_nav_place place;
    if (!tiles->mesh || !sp_nav_covers(to) || !take_up(tiles, spot, &place)) {
        return false;
    }
    sp_vec2 start = sp_on_plan(place.point);
    if (holds(polygon_of(&place), within_tile(place.tile, to))) {
        place.point = (sp_vec3){to.x, place.point.y, to.z};
    } else {
        slide(tiles, &place, to);
    }
    sp_vec2 step = sp_vec2_sub(sp_on_plan(place.point), start);
    place.point.y = height_of(tiles, &place, sp_vec2_dot(step, step) <= SHORT_STEP * SHORT_STEP);
    *spot = (sp_nav_spot){place.point, place.tile->base + place.polygon};
    if (atomic_load_explicit(&place.tile->wanted_at, memory_order_relaxed) != tiles->ticks) {
        atomic_store_explicit(&place.tile->wanted_at, tiles->ticks, memory_order_relaxed);
    }
    return true;
}
