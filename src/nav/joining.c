#include "nav/joining.h"

#include "road/waypoint.h"

#include <stdlib.h>

/// Places this near to each other are one corner.
#define SAME_PLACE 0.1

/// An end this near to another segment was meant to lie on it.
#define TOUCHING 0.5

/// Between a segment and one that passes over or under it, there is more height than this.
#define MOST_RISE 1.5

/// A place where a strip is to be cut. Each strip's two ends are the first cuts, in order.
typedef struct cut {
    uint32_t strip, number;
    double along;
} cut;

/// From an end to a place on a segment near it.
typedef struct gap {
    uint32_t end, strip;
    double along, length;
} gap;

typedef struct link {
    uint32_t cuts[2];
    double width;
} link;

typedef struct joiner {
    const sp_strips *strips;
    const sp_road_graph *roads;
    sp_grid grid;
    SP_ARRAY(cut) cuts;
    SP_ARRAY(gap) gaps;
    SP_ARRAY(link) links;
    SP_ARRAY(bool) touches; ///< For each end.
    sp_numbers same_cuts;   ///< Sets of the cuts that are one corner.
    sp_numbers networks;    ///< Sets of the strips that are joined so far.
    sp_numbers corners;     ///< For each set of cuts, counted from 1.
} joiner;

static uint32_t set_of(sp_numbers *sets, uint32_t member)
{
    while (sets->items[member] != member) {
        sets->items[member] = sets->items[sets->items[member]];
        member = sets->items[member];
    }
    return member;
}

static void unite(sp_numbers *sets, uint32_t a, uint32_t b)
{
    a = set_of(sets, a);
    b = set_of(sets, b);
    sets->items[a > b ? a : b] = a > b ? b : a;
}

static void add_to_grid(sp_grid *grid, const sp_line *line, uint32_t number)
{
    for (size_t i = 0; i + 1 < line->count; i++) {
        sp_vec2 from = sp_on_plan(line->items[i].point);
        sp_vec2 to = sp_on_plan(line->items[i + 1].point);
        int steps = (int)ceil(sp_vec2_distance(from, to) / grid->cell_size);
        for (int step = 0; step < steps; step++) {
            sp_vec2 start = sp_vec2_lerp(from, to, (double)step / steps);
            sp_grid_add(grid, sp_patch_between(start, sp_vec2_lerp(from, to, (step + 1.0) / steps)), number);
        }
    }
}

sp_nearest sp_line_nearest_in_space(const sp_line *line, sp_vec3 point, double from, double to)
{
    double least_square = INFINITY;
    double nearest = from;
    for (const sp_station *a = line->items; a + 1 < line->items + line->count; a++) {
        if (a[1].along < from || a[0].along > to) {
            continue;
        }
        double share = sp_vec2_nearest_share(sp_on_plan(a[0].point), sp_on_plan(a[1].point), sp_on_plan(point));
        double along = sp_clamp(sp_lerp(a[0].along, a[1].along, share), from, to);
        sp_vec3 there = sp_vec3_lerp(a[0].point, a[1].point, (along - a[0].along) / (a[1].along - a[0].along));
        sp_vec3 apart = sp_vec3_sub(there, point);
        if (sp_vec3_dot(apart, apart) < least_square) {
            least_square = sp_vec3_dot(apart, apart);
            nearest = along;
        }
    }
    return (sp_nearest){nearest, sqrt(least_square)};
}

static uint32_t add_cut(joiner *j, uint32_t strip, double along)
{
    uint32_t number = (uint32_t)j->cuts.count;
    sp_array_push(&j->cuts, (cut){strip, number, along});
    sp_array_push(&j->same_cuts, number);
    return number;
}

static sp_vec3 point_on(const joiner *j, uint32_t strip, double along)
{
    return sp_line_point(&j->strips->items[strip].line, along);
}

/// Where an end would join a strip. A strip meets itself only once it has gone away and come back, and a crossing is
/// not stepped on to from the side.
static double joining_place(const joiner *j, cut end, sp_vec3 point, uint32_t other)
{
    const sp_strip *strip = &j->strips->items[other];
    double length = sp_line_length(&strip->line);
    if (other == end.strip) {
        const double away = 3 * SP_SIDEWALK_JOIN_DISTANCE;
        if (length < away) {
            return NAN;
        }
        return end.along == 0 ? sp_line_nearest_in_space(&strip->line, point, away, length).along
                              : sp_line_nearest_in_space(&strip->line, point, 0, length - away).along;
    }
    sp_nearest nearest = sp_line_nearest_in_space(&strip->line, point, 0, length);
    if (strip->is_crossing && nearest.distance > TOUCHING) {
        return nearest.along < length / 2 ? 0 : length;
    }
    return nearest.along;
}

static void find_gaps(joiner *j, uint32_t end, sp_numbers *near)
{
    cut own = j->cuts.items[end];
    sp_vec3 point = point_on(j, own.strip, own.along);
    sp_grid_find(&j->grid, sp_patch_around(sp_on_plan(point), SP_SIDEWALK_JOIN_DISTANCE), near);
    SP_EACH (const uint32_t, other, near) {
        double along = joining_place(j, own, point, *other);
        if (isnan(along)) {
            continue;
        }
        sp_vec3 there = point_on(j, *other, along);
        double length = sp_vec2_distance(sp_on_plan(point), sp_on_plan(there));
        if (length <= SP_SIDEWALK_JOIN_DISTANCE && fabs(there.y - point.y) <= MOST_RISE) {
            sp_array_push(&j->gaps, (gap){end, *other, along, length});
            j->touches.items[end] |= length <= TOUCHING;
        }
    }
}

static int compare_gaps(const void *left, const void *right)
{
    const gap *a = left;
    const gap *b = right;
    if (a->length != b->length) {
        return a->length < b->length ? -1 : 1;
    }
    return a->end != b->end ? (a->end > b->end) - (a->end < b->end) : (a->strip > b->strip) - (a->strip < b->strip);
}

static bool leads_over_road(const joiner *j, const gap *g)
{
    cut end = j->cuts.items[g->end];
    sp_vec3 middle = sp_vec3_lerp(point_on(j, end.strip, end.along), point_on(j, g->strip, g->along), 0.5);
    sp_nearest nearest;
    const sp_road_edge *edge = j->roads ? sp_road_graph_nearest(j->roads, middle, 30, &nearest) : NULL;
    return edge && nearest.distance < sp_road_half_width(&edge->profile) &&
           fabs(sp_line_point(&edge->line, nearest.along).y - middle.y) <= MOST_RISE;
}

/// Roads lay their segments end to end, so there a gap is bridged only to reach what is otherwise cut off.
static bool is_bridged(joiner *j, const gap *g)
{
    uint32_t own = j->cuts.items[g->end].strip;
    const sp_strip *pair[] = {&j->strips->items[own], &j->strips->items[g->strip]};
    if (g->length <= TOUCHING) {
        return true;
    }
    if (pair[0]->is_made_by_road && pair[1]->is_made_by_road && j->touches.items[g->end] &&
        set_of(&j->networks, own) == set_of(&j->networks, g->strip)) {
        return false;
    }
    return pair[0]->is_crossing || pair[1]->is_crossing || !leads_over_road(j, g);
}

static void close_gaps(joiner *j)
{
    if (j->gaps.count > 0) {
        qsort(j->gaps.items, j->gaps.count, sizeof(gap), compare_gaps);
    }
    SP_EACH (const gap, g, &j->gaps) {
        if (!is_bridged(j, g)) {
            continue;
        }
        uint32_t own = j->cuts.items[g->end].strip;
        uint32_t there = add_cut(j, g->strip, g->along);
        unite(&j->networks, own, g->strip);
        if (g->length <= SAME_PLACE) {
            unite(&j->same_cuts, g->end, there);
        } else {
            double width = fmin(j->strips->items[own].width, j->strips->items[g->strip].width);
            sp_array_push(&j->links, (link){{g->end, there}, width});
        }
    }
}

static int compare_cuts(const void *left, const void *right)
{
    const cut *a = left;
    const cut *b = right;
    if (a->strip != b->strip) {
        return a->strip < b->strip ? -1 : 1;
    }
    if (a->along != b->along) {
        return a->along < b->along ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

static uint32_t corner_of(joiner *j, sp_walkways *walkways, uint32_t number)
{
    uint32_t set = set_of(&j->same_cuts, number);
    if (j->corners.items[set] == 0) {
        cut first = j->cuts.items[set];
        sp_array_push(&walkways->corners, (sp_walk_corner){.position = point_on(j, first.strip, first.along)});
        j->corners.items[set] = (uint32_t)walkways->corners.count;
    }
    return j->corners.items[set] - 1;
}

static void add_way(sp_walkways *walkways, sp_walkway *way)
{
    if (way->line.count < 2) {
        sp_array_deinit(&way->line);
        return;
    }
    add_to_grid(&walkways->way_grid, &way->line, (uint32_t)walkways->ways.count);
    sp_array_push(&walkways->ways, *way);
}

static bool are_one_place(const cut *a, const cut *b)
{
    return a->strip == b->strip && b->along - a->along <= SAME_PLACE;
}

static void cut_strips(joiner *j, sp_walkways *walkways)
{
    size_t count = j->cuts.count;
    cut *sorted = sp_alloc(count, sizeof(cut));
    for (size_t i = 0; i < count; i++) {
        sorted[i] = j->cuts.items[i];
    }
    qsort(sorted, count, sizeof(cut), compare_cuts);
    for (size_t i = 0; i + 1 < count; i++) {
        if (are_one_place(&sorted[i], &sorted[i + 1])) {
            unite(&j->same_cuts, sorted[i].number, sorted[i + 1].number);
        }
    }
    sp_array_resize(&j->corners, count);
    for (const cut *c = sorted; c + 1 < sorted + count; c++) {
        if (c[0].strip == c[1].strip && !are_one_place(&c[0], &c[1])) {
            const sp_strip *strip = &j->strips->items[c->strip];
            sp_walkway way = {.width = strip->width, .is_crossing = strip->is_crossing};
            way.ends[0] = corner_of(j, walkways, c[0].number);
            way.ends[1] = corner_of(j, walkways, c[1].number);
            sp_line_copy(&strip->line, c[0].along, c[1].along, 0, &way.line);
            add_way(walkways, &way);
        }
    }
    free(sorted);
}

/// Two ends that face each other both ask for the same link.
static void add_links(joiner *j, sp_walkways *walkways)
{
    sp_map made = {0};
    SP_EACH (const link, l, &j->links) {
        uint32_t a = corner_of(j, walkways, l->cuts[0]);
        uint32_t b = corner_of(j, walkways, l->cuts[1]);
        uint64_t key = a > b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
        if (a != b && !sp_map_find(&made, key)) {
            sp_walkway way = {.ends = {a, b}, .width = l->width};
            sp_line_add(&way.line, walkways->corners.items[a].position);
            sp_line_add(&way.line, walkways->corners.items[b].position);
            add_way(walkways, &way);
            sp_map_put(&made, key, 1);
        }
    }
    sp_map_deinit(&made);
}

static void list_meetings(sp_walkways *walkways)
{
    SP_EACH (const sp_walkway, way, &walkways->ways) {
        walkways->corners.items[way->ends[0]].count++;
        walkways->corners.items[way->ends[1]].count++;
    }
    uint32_t total = 0;
    SP_EACH (sp_walk_corner, corner, &walkways->corners) {
        corner->first = total;
        total += corner->count;
        corner->count = 0;
    }
    sp_array_resize(&walkways->meetings, total);
    sp_array_resize(&walkways->steps, total);
    SP_EACH (const sp_walkway, way, &walkways->ways) {
        double cost = sp_line_length(&way->line) + (way->is_crossing ? SP_CROSSING_COST : 0);
        for (int end = 0; end < 2; end++) {
            sp_walk_corner *corner = &walkways->corners.items[way->ends[end]];
            uint32_t at = corner->first + corner->count++;
            walkways->meetings.items[at] = (uint32_t)(way - walkways->ways.items);
            walkways->steps.items[at] = (sp_walk_step){way->ends[1 - end], (float)cost};
        }
    }
}

static void find_islands(sp_walkways *walkways)
{
    sp_numbers islands = {0};
    for (uint32_t i = 0; i < walkways->corners.count; i++) {
        sp_array_push(&islands, i);
    }
    if (islands.count == 0) {
        return;
    }
    SP_EACH (const sp_walkway, way, &walkways->ways) {
        unite(&islands, way->ends[0], way->ends[1]);
    }
    for (uint32_t i = 0; i < walkways->corners.count; i++) {
        walkways->corners.items[i].island = set_of(&islands, i);
    }
    sp_array_deinit(&islands);
}

static void deinit_joiner(joiner *j)
{
    sp_grid_deinit(&j->grid);
    sp_array_deinit(&j->cuts);
    sp_array_deinit(&j->gaps);
    sp_array_deinit(&j->links);
    sp_array_deinit(&j->touches);
    sp_array_deinit(&j->same_cuts);
    sp_array_deinit(&j->networks);
    sp_array_deinit(&j->corners);
}

void sp_walkways_join(sp_walkways *walkways, const sp_strips *strips, const sp_road_graph *roads)
{
    walkways->way_grid.cell_size = SP_WALKWAY_CELL_SIZE;
    if (strips->count == 0) {
        return;
    }
    joiner j = {.strips = strips, .roads = roads, .grid = {.cell_size = SP_WALKWAY_CELL_SIZE}};
    for (uint32_t i = 0; i < strips->count; i++) {
        add_to_grid(&j.grid, &strips->items[i].line, i);
        add_cut(&j, i, 0);
        add_cut(&j, i, sp_line_length(&strips->items[i].line));
        sp_array_push(&j.networks, i);
    }
    sp_array_resize(&j.touches, j.cuts.count);
    sp_numbers near = {0};
    for (uint32_t end = 0; end < j.touches.count; end++) {
        find_gaps(&j, end, &near);
    }
    sp_array_deinit(&near);
    close_gaps(&j);
    cut_strips(&j, walkways);
    add_links(&j, walkways);
    list_meetings(walkways);
    find_islands(walkways);
    deinit_joiner(&j);
}
