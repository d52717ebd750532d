// A map says that one road passes over another, but not how high. One of the two makes way, along ramps that spread
// through the network from the crossing.
#include "city/osm/atlas.h"

#define HEADROOM 6.2
#define RAMP_SLOPE 0.06

/// Where the two roads join close by, a ramp may have to be this steep.
#define STEEPEST_SLOPE 0.11

enum {
    SMOOTHING_ROUNDS = 3,
};

typedef struct link {
    uint32_t from, to;
    const sp_map_street *street;
    double length;
} link;

typedef struct leveller {
    sp_atlas *atlas;
    SP_ARRAY(link) links;
    sp_numbers *links_by_point;

    /// For each point. [0] is for going up, and [1] for going down.
    double *wanted[2];
    double *barred[2]; ///< How much it may not move, out of twice the headroom.
} leveller;

static void add_link(leveller *l, link made)
{
    sp_array_push(&l->links_by_point[made.from], (uint32_t)l->links.count);
    sp_array_push(&l->links_by_point[made.to], (uint32_t)l->links.count);
    sp_array_push(&l->links, made);
}

static void list_links(leveller *l)
{
    const sp_atlas *atlas = l->atlas;
    SP_EACH (const sp_map_street, street, &atlas->streets) {
        for (size_t i = 1; i < street->points.count; i++) {
            link made = {street->points.items[i - 1], street->points.items[i], street};
            made.length = sp_vec2_distance(atlas->points.items[made.from].place, atlas->points.items[made.to].place);
            add_link(l, made);
        }
    }
}

static sp_patch patch_of(const leveller *l, const link *own)
{
    return sp_patch_between(l->atlas->points.items[own->from].place, l->atlas->points.items[own->to].place);
}

static bool cross(const leveller *l, const link *a, const link *b)
{
    const sp_map_point *points = l->atlas->points.items;
    sp_vec2 along_a = sp_vec2_sub(points[a->to].place, points[a->from].place);
    sp_vec2 along_b = sp_vec2_sub(points[b->to].place, points[b->from].place);
    sp_vec2 gap = sp_vec2_sub(points[b->from].place, points[a->from].place);
    double share_a = sp_vec2_cross(gap, along_b) / sp_vec2_cross(along_a, along_b);
    double share_b = sp_vec2_cross(gap, along_a) / sp_vec2_cross(along_a, along_b);
    bool are_joined = a->from == b->from || a->from == b->to || a->to == b->from || a->to == b->to;
    return !are_joined && share_a >= 0 && share_a <= 1 && share_b >= 0 && share_b <= 1;
}

static void raise_to(double *values, const link *own, double least)
{
    values[own->from] = fmax(values[own->from], least);
    values[own->to] = fmax(values[own->to], least);
}

static void part(leveller *l, const link *upper, const link *lower)
{
    int below = sp_road_layer(&lower->street->profile);
    bool sinks = below == 0 && lower->street->sinks && !upper->street->sinks;
    raise_to(l->wanted[sinks], sinks ? lower : upper, below > 0 ? 2 * HEADROOM : HEADROOM);
    if (below == 0) {
        raise_to(l->barred[sinks], sinks ? upper : lower, 2 * HEADROOM);
    }
}

static void find_crossings(leveller *l)
{
    sp_grid bridges = {.cell_size = 32};
    sp_numbers near = {0};
    for (uint32_t i = 0; i < l->links.count; i++) {
        if (l->links.items[i].street->profile.is_bridge) {
            sp_grid_add(&bridges, patch_of(l, &l->links.items[i]), i);
        }
    }
    SP_EACH (const link, lower, &l->links) {
        sp_grid_find(&bridges, patch_of(l, lower), &near);
        SP_EACH (const uint32_t, number, &near) {
            const link *upper = &l->links.items[*number];
            if (sp_road_layer(&upper->street->profile) > sp_road_layer(&lower->street->profile) &&
                cross(l, upper, lower)) {
                part(l, upper, lower);
            }
        }
    }
    sp_array_deinit(&near);
    sp_grid_deinit(&bridges);
}

/// Roads on the ground whose paving overlaps, as where a slip road parts from its motorway, must keep to one height.
static void tie_neighbours(leveller *l)
{
    const double widest = 30;
    const sp_map_point *points = l->atlas->points.items;
    sp_grid grid = {.cell_size = 32};
    sp_numbers near = {0};
    for (uint32_t i = 0, count = (uint32_t)l->links.count; i < count; i++) {
        link own = l->links.items[i];
        if (own.street->profile.is_bridge) {
            continue;
        }
        sp_grid_find(&grid, sp_patch_around(points[own.to].place, widest), &near);
        SP_EACH (const uint32_t, number, &near) {
            link other = l->links.items[*number];
            sp_vec2 gap = sp_vec2_sub(points[own.to].place, points[other.to].place);
            sp_vec2 along = sp_vec2_towards(points[own.from].place, points[own.to].place);
            double touching = sp_road_reach(&own.street->profile) + sp_road_reach(&other.street->profile) + 3;
            if (other.street != own.street && fabs(sp_vec2_dot(gap, along)) < 6 &&
                fabs(sp_vec2_cross(gap, along)) < touching) {
                add_link(l, (link){own.to, other.to, own.street, fabs(sp_vec2_dot(gap, along)) + 2});
            }
        }
        sp_grid_add(&grid, sp_patch_around(points[own.to].place, 0), i);
    }
    sp_array_deinit(&near);
    sp_grid_deinit(&grid);
}

/// Makes each value at least its neighbours', less the slope of the way between.
static void spread(const leveller *l, double *values, double slope)
{
    sp_numbers queue = {0};
    for (uint32_t i = 0; i < l->atlas->points.count; i++) {
        if (values[i] > 0) {
            sp_array_push(&queue, i);
        }
    }
    for (size_t next = 0; next < queue.count; next++) {
        uint32_t point = queue.items[next];
        SP_EACH (const uint32_t, number, &l->links_by_point[point]) {
            const link *way = &l->links.items[*number];
            uint32_t other = way->from == point ? way->to : way->from;
            if (values[point] - slope * way->length > values[other] + 0.001) {
                values[other] = values[point] - slope * way->length;
                sp_array_push(&queue, other);
            }
        }
    }
    sp_array_deinit(&queue);
}

/// Eases the feet and the crests of the ramps.
static void smooth(const leveller *l)
{
    sp_map_point *points = l->atlas->points.items;
    double *eased = sp_alloc(l->atlas->points.count, sizeof *eased);
    for (size_t i = 0; i < l->atlas->points.count; i++) {
        double sum = 0;
        double weights = 0;
        SP_EACH (const uint32_t, number, &l->links_by_point[i]) {
            const link *way = &l->links.items[*number];
            sum += points[way->from == i ? way->to : way->from].height / (way->length + 0.01);
            weights += 1 / (way->length + 0.01);
        }
        eased[i] = weights > 0 ? (points[i].height + sum / weights) / 2 : 0;
    }
    for (size_t i = 0; i < l->atlas->points.count; i++) {
        points[i].height = fabs(eased[i]) < 0.01 ? 0 : eased[i];
    }
    free(eased);
}

void sp_atlas_grade_streets(sp_atlas *atlas)
{
    size_t count = atlas->points.count;
    double *values = sp_alloc(4 * count, sizeof *values);
    leveller l = {atlas, .links_by_point = sp_alloc(count, sizeof(sp_numbers)), .wanted = {values, values + count},
                  .barred = {values + 2 * count, values + 3 * count}};
    list_links(&l);
    find_crossings(&l);
    tie_neighbours(&l);
    for (int way = 0; way < 2; way++) {
        spread(&l, l.wanted[way], RAMP_SLOPE);
        spread(&l, l.barred[way], STEEPEST_SLOPE);
        for (size_t i = 0; i < count; i++) {
            atlas->points.items[i].height +=
                (way == 0 ? 1 : -1) * fmin(l.wanted[way][i], 2 * HEADROOM - l.barred[way][i]);
        }
    }
    for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
        smooth(&l);
    }
    for (size_t i = 0; i < count; i++) {
        sp_array_deinit(&l.links_by_point[i]);
    }
    free(l.links_by_point);
    free(values);
    sp_array_deinit(&l.links);
}
