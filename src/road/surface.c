// The height of what is paved, and laying faces on it.
#include "road/tile.h"

#include "core/memory.h"

enum {
    LATTICE_MARGIN = 3,
    MOST_CORNERS = 12,
};

/// A region is cut down to squares of this many steps before it is made into triangles, which keeps those stout.
#define STEPS_TO_A_BLOCK 4

/// Another layer's road has a say this far past its setback, where it joins one of this layer's.
#define APPROACH_REACH 8.0

/// A road that is further above or below the nearest one is no part of the same surface.
#define MOST_MISMATCH 1.5

/// Distant roads float a little, since both they and the ground are coarse.
#define FAR_LIFT 0.12

static int lattice_side(const sp_road_tile *tile)
{
    return (int)(SP_ROAD_TILE_SIZE / tile->step) + 1 + 2 * LATTICE_MARGIN;
}

void sp_tile_lattice_init(sp_road_tile *tile)
{
    const sp_road_edge *first = tile->edges.items[0];
    tile->is_flat = true;
    SP_EACH (const sp_road_edge *, edge, &tile->edges) {
        tile->is_flat &= (*edge)->profile.sidewalk_height == first->profile.sidewalk_height;
        SP_EACH (const sp_station, station, &(*edge)->line) {
            tile->is_flat &= station->point.y == first->line.items[0].point.y;
        }
    }
    tile->step = tile->detail == SP_ROAD_NEAR ? 4 : 8;
    size_t count = (size_t)lattice_side(tile) * (size_t)lattice_side(tile);
    tile->lattice = sp_alloc(count, sizeof(sp_road_level));
    for (size_t i = 0; i < count; i++) {
        tile->lattice[i].road = NAN;
    }
}

static bool meets_layer(const sp_road_tile *tile, const sp_road_end *end)
{
    SP_EACH (const sp_road_arm, arm, &tile->graph->nodes.items[end->node].arms) {
        if (sp_tile_owns(tile, sp_arm_edge(tile->graph, arm))) {
            return true;
        }
    }
    return false;
}

/// From 0 to 1.
static double say_of(const sp_road_tile *tile, const sp_road_edge *edge, double along)
{
    double say = sp_tile_owns(tile, edge);
    for (int end = 0; end < 2 && say < 1; end++) {
        if (meets_layer(tile, &edge->ends[end])) {
            say = fmax(
                say, sp_clamp(2 - (sp_edge_along(edge, end, along) - edge->ends[end].setback) / APPROACH_REACH, 0, 1));
        }
    }
    return say;
}

/// Past an end that is no junction, its slope carries on, so that two roads laid end to end make no terrace.
static double height_near(const sp_road_graph *graph, const sp_road_edge *edge, sp_vec2 point, double along)
{
    double height = sp_line_point(&edge->line, along).y;
    int end = along > 0;
    if (fabs(sp_edge_along(edge, end, along)) > 1e-9 || graph->nodes.items[edge->ends[end].node].arms.count > 2) {
        return height;
    }
    const sp_station *a = &edge->line.items[end == 0 ? 0 : edge->line.count - 2];
    sp_vec3 slope = sp_vec3_scale(sp_vec3_sub(a[1].point, a[0].point), 1 / (a[1].along - a[0].along));
    return height + slope.y * sp_vec2_dot(sp_on_plan(slope), sp_vec2_sub(point, sp_on_plan(a[end].point)));
}

typedef struct vote {
    sp_road_level level;
    double weight;
} vote;

/// The nearest road counts by far the most.
static vote vote_of(const sp_road_tile *tile, const sp_road_edge *edge, sp_vec2 point)
{
    double reach = sp_road_reach(&edge->profile);
    if (!sp_patches_meet(edge->patch, sp_patch_around(point, reach + SP_ROAD_INFLUENCE))) {
        return (vote){0};
    }
    sp_nearest nearest = sp_line_nearest(&edge->line, point);
    double closeness = fmax(1 - nearest.distance / (reach + SP_ROAD_INFLUENCE), 0);
    double spread = 0.25 + (nearest.distance / reach) * (nearest.distance / reach);
    return (vote){{height_near(tile->graph, edge, point, nearest.along), edge->profile.sidewalk_height},
                  say_of(tile, edge, nearest.along) * closeness * closeness / (spread * spread * spread)};
}

static sp_road_level level_of_field(const sp_road_tile *tile, sp_vec2 point)
{
    vote *votes = sp_alloc(tile->edges.count, sizeof *votes);
    vote leader = {{tile->edges.items[0]->line.items[0].point.y, tile->edges.items[0]->profile.sidewalk_height}, 0};
    for (size_t i = 0; i < tile->edges.count; i++) {
        votes[i] = vote_of(tile, tile->edges.items[i], point);
        leader = votes[i].weight > leader.weight && sp_tile_owns(tile, tile->edges.items[i]) ? votes[i] : leader;
    }
    vote sum = {0};
    for (size_t i = 0; i < tile->edges.count; i++) {
        double weight =
            votes[i].weight * sp_clamp(2 - fabs(votes[i].level.road - leader.level.road) / MOST_MISMATCH, 0, 1);
        sum = (vote){{sum.level.road + weight * votes[i].level.road, sum.level.kerb + weight * votes[i].level.kerb},
                     sum.weight + weight};
    }
    free(votes);
    sp_road_level level =
        sum.weight > 0 ? (sp_road_level){sum.level.road / sum.weight, sum.level.kerb / sum.weight} : leader.level;
    level.road += tile->detail == SP_ROAD_NEAR ? 0 : FAR_LIFT;
    return level;
}

static sp_road_level lattice_level(sp_road_tile *tile, int x, int y)
{
    sp_road_level *level = &tile->lattice[y * lattice_side(tile) + x];
    if (isnan(level->road)) {
        sp_vec2 point = {(x - LATTICE_MARGIN) * tile->step, (y - LATTICE_MARGIN) * tile->step};
        *level = level_of_field(tile, sp_vec2_add(point, tile->origin));
    }
    return *level;
}

static sp_road_level blend(sp_road_level a, sp_road_level b, double t)
{
    return (sp_road_level){sp_lerp(a.road, b.road, t), sp_lerp(a.kerb, b.kerb, t)};
}

sp_road_level sp_tile_level(sp_road_tile *tile, sp_vec2 point)
{
    if (tile->is_flat) {
        return (sp_road_level){tile->edges.items[0]->line.items[0].point.y,
                               tile->edges.items[0]->profile.sidewalk_height};
    }
    double last = lattice_side(tile) - 1.001;
    sp_vec2 at = {sp_clamp(point.x / tile->step + LATTICE_MARGIN, 0, last),
                  sp_clamp(point.y / tile->step + LATTICE_MARGIN, 0, last)};
    int x = (int)at.x;
    int y = (int)at.y;
    return blend(blend(lattice_level(tile, x, y), lattice_level(tile, x + 1, y), at.x - x),
                 blend(lattice_level(tile, x, y + 1), lattice_level(tile, x + 1, y + 1), at.x - x), at.y - y);
}

static sp_vec3 normal_at(sp_road_tile *tile, sp_vec2 p)
{
    const double reach = 1.5;
    double rise_x =
        sp_tile_level(tile, (sp_vec2){p.x + reach, p.y}).road - sp_tile_level(tile, (sp_vec2){p.x - reach, p.y}).road;
    double rise_z =
        sp_tile_level(tile, (sp_vec2){p.x, p.y + reach}).road - sp_tile_level(tile, (sp_vec2){p.x, p.y - reach}).road;
    return sp_vec3_normalize((sp_vec3){-rise_x, 2 * reach, -rise_z});
}

typedef struct polygon {
    sp_vec2 corners[MOST_CORNERS];
    size_t count;
} polygon;

typedef struct laying {
    sp_road_tile *tile;
    sp_shaper *solid; ///< Or NULL.
    bool is_raised;
    double lift;
} laying;

static void lay_flat(const laying *l, const polygon *face)
{
    // Images repeat from a point that neighbouring tiles agree on, and that keeps their coordinates small.
    const double period = 1152;
    sp_vec2 shift = {fmod(l->tile->origin.x, period), fmod(l->tile->origin.y, period)};
    sp_shaper *const shapers[] = {&l->tile->structure->drawn, l->solid};
    uint32_t firsts[] = {(uint32_t)shapers[0]->vertices.count, l->solid ? (uint32_t)l->solid->vertices.count : 0};
    for (uint32_t i = 0; i < face->count; i++) {
        sp_vec2 point = face->corners[i];
        sp_road_level level = sp_tile_level(l->tile, point);
        sp_vec3 position = sp_at_height(point, level.road + (l->is_raised ? level.kerb : 0) + l->lift);
        sp_vec3 normal = normal_at(l->tile, point);
        for (size_t k = 0; k < SP_COUNT(shapers) && shapers[k]; k++) {
            sp_shaper_vertex(shapers[k], position, normal, (sp_vec2){point.x + shift.x, -point.y - shift.y});
            if (i >= 2) {
                sp_shaper_triangle(shapers[k], firsts[k], firsts[k] + i - 1, firsts[k] + i);
            }
        }
    }
}

static double coordinate(sp_vec2 point, int axis)
{
    return axis == 0 ? point.x : point.y;
}

/// Takes off, and returns, the part of a convex polygon that is below a line.
static polygon cut_off(polygon *face, int axis, double line)
{
    polygon parts[2] = {0};
    for (size_t i = 0; i < face->count; i++) {
        sp_vec2 a = face->corners[i];
        sp_vec2 b = face->corners[(i + 1) % face->count];
        double from = coordinate(a, axis) - line;
        double to = coordinate(b, axis) - line;
        for (int side = 0; side < 2; side++) {
            polygon *part = &parts[side];
            if ((side ? from >= 0 : from <= 0) && part->count < MOST_CORNERS) {
                part->corners[part->count++] = a;
            }
            if (from * to < 0 && part->count < MOST_CORNERS) {
                part->corners[part->count++] = sp_vec2_lerp(a, b, from / (from - to));
            }
        }
    }
    *face = parts[1];
    return parts[0];
}

/// Cuts a face along the lattice, on this axis and the next, so that each piece can follow the height.
static void lay(const laying *l, polygon face, int axis)
{
    if (face.count < 3) {
        return;
    }
    if (axis == 2 || l->tile->is_flat) {
        lay_flat(l, &face);
        return;
    }
    double least = INFINITY;
    for (size_t i = 0; i < face.count; i++) {
        least = fmin(least, coordinate(face.corners[i], axis));
    }
    for (int line = (int)floor(least / l->tile->step) + 1; face.count >= 3; line++) {
        lay(l, cut_off(&face, axis, line * l->tile->step), axis + 1);
    }
}

void sp_tile_paint(sp_road_tile *tile, const sp_vec2 *corners, size_t count, double lift)
{
    polygon face = {.count = count};
    bool faces_down = sp_ring_area(corners, count) > 0;
    for (size_t i = 0; i < count; i++) {
        face.corners[i] = corners[faces_down ? count - 1 - i : i];
    }
    lay(&(laying){.tile = tile, .lift = lift}, face, 0);
}

static void cover_square(const laying *l, const sp_region *region, sp_vec2 corner, double size)
{
    sp_region part = sp_region_within(region, (sp_patch){corner, {corner.x + size, corner.y + size}});
    if (part.count > 0 && !l->tile->is_flat && size > STEPS_TO_A_BLOCK * l->tile->step) {
        static const sp_vec2 quarters[] = {{0, 0}, {0.5, 0}, {0, 0.5}, {0.5, 0.5}};
        for (size_t i = 0; i < SP_COUNT(quarters); i++) {
            cover_square(l, &part, sp_vec2_add_scaled(corner, quarters[i], size), size / 2);
        }
    } else {
        sp_ring corners = {0};
        sp_region_triangulate(&part, &corners);
        for (size_t i = 0; i + 2 < corners.count; i += 3) {
            lay(l, (polygon){{corners.items[i], corners.items[i + 1], corners.items[i + 2]}, 3}, 0);
        }
        sp_array_deinit(&corners);
    }
    sp_region_deinit(&part);
}

void sp_tile_cover(sp_road_tile *tile, const sp_region *region, bool is_raised)
{
    laying l = {.tile = tile, .solid = tile->structure->drawn.twin, .is_raised = is_raised};
    cover_square(&l, region, (sp_vec2){0, 0}, SP_ROAD_TILE_SIZE);
}
