// From a map's ways to a town's roads.
#include "city/osm/rules.h"

/// Points are no further apart, so that a ramp can follow them.
#define POINT_SPACING 10.0

/// A tunnel that is no longer is an underpass or an archway, and is laid in the open.
#define LONGEST_UNDERPASS 80.0

/// A one-way street that leaves the map is looped back to one that enters it this near.
#define LOOP_REACH 45.0

/// Signals are often mapped at their stop lines, this far from the junction at most.
#define SIGNAL_REACH 30.0

typedef struct tracer {
    sp_atlas *atlas;
    sp_map point_by_node;
    sp_map_street street;
    int pieces;
} tracer;

static uint32_t add_point(sp_atlas *atlas, sp_vec2 place)
{
    sp_array_push(&atlas->points, (sp_map_point){place});
    return (uint32_t)atlas->points.count - 1;
}

static uint32_t point_of_node(tracer *t, uint32_t node)
{
    if (!sp_map_find(&t->point_by_node, node + 1)) {
        sp_map_put(&t->point_by_node, node + 1,
                   add_point(t->atlas, sp_atlas_place(t->atlas, &t->atlas->map.nodes.items[node])));
    }
    return (uint32_t)*sp_map_find(&t->point_by_node, node + 1);
}

static void run_to(sp_atlas *atlas, sp_map_street *street, uint32_t point)
{
    if (street->points.count > 0) {
        sp_vec2 from = atlas->points.items[street->points.items[street->points.count - 1]].place;
        sp_vec2 to = atlas->points.items[point].place;
        int steps = (int)ceil(sp_vec2_distance(from, to) / POINT_SPACING);
        for (int i = 1; i < steps; i++) {
            sp_array_push(&street->points, add_point(atlas, sp_vec2_lerp(from, to, (double)i / steps)));
        }
    }
    sp_array_push(&street->points, point);
}

static void end_piece(tracer *t)
{
    if (t->street.points.count >= 2) {
        sp_array_push(&t->atlas->streets, t->street);
        t->street.points = (sp_numbers){0};
        t->pieces++;
    }
    sp_array_deinit(&t->street.points);
}

/// The shares of a segment between which it is inside a patch. False if it is not.
static bool clip(sp_patch patch, sp_vec2 a, sp_vec2 b, double *first, double *last)
{
    const double axes[][4] = {{a.x, b.x - a.x, patch.min.x, patch.max.x}, {a.y, b.y - a.y, patch.min.y, patch.max.y}};
    *first = 0;
    *last = 1;
    for (size_t i = 0; i < SP_COUNT(axes); i++) {
        double run = axes[i][1] != 0 ? axes[i][1] : 1e-12;
        double low = (axes[i][2] - axes[i][0]) / run;
        double high = (axes[i][3] - axes[i][0]) / run;
        *first = fmax(*first, fmin(low, high));
        *last = fmin(*last, fmax(low, high));
    }
    return *first < *last;
}

static void trace_segment(tracer *t, uint32_t from, uint32_t to)
{
    sp_atlas *atlas = t->atlas;
    if (from == SP_OSM_MISSING || to == SP_OSM_MISSING) {
        end_piece(t);
        return;
    }
    sp_vec2 a = sp_atlas_place(atlas, &atlas->map.nodes.items[from]);
    sp_vec2 b = sp_atlas_place(atlas, &atlas->map.nodes.items[to]);
    double first = 0;
    double last = 0;
    if (from == to || !clip(atlas->area, a, b, &first, &last)) {
        return;
    }
    if (t->street.points.count == 0) {
        run_to(atlas, &t->street, first > 0 ? add_point(atlas, sp_vec2_lerp(a, b, first)) : point_of_node(t, from));
    }
    run_to(atlas, &t->street, last < 1 ? add_point(atlas, sp_vec2_lerp(a, b, last)) : point_of_node(t, to));
    if (last < 1) {
        end_piece(t);
    }
}

static bool is_long_tunnel(const sp_atlas *atlas, const sp_osm_group *way)
{
    sp_ring line = sp_osm_has(way->tags, "tunnel") ? sp_atlas_line(atlas, way) : (sp_ring){0};
    double length = 0;
    for (size_t i = 1; i < line.count; i++) {
        length += sp_vec2_distance(line.items[i - 1], line.items[i]);
    }
    sp_array_deinit(&line);
    return length > LONGEST_UNDERPASS;
}

static void trace_way(tracer *t, const sp_osm_group *way)
{
    sp_map_tally *tally = &t->atlas->tally;
    t->street = sp_way_street(way->tags);
    t->pieces = 0;
    bool is_reversed = sp_way_runs_backwards(way->tags);
    size_t count = is_long_tunnel(t->atlas, way) ? 0 : way->count;
    for (size_t i = 1; i < count; i++) {
        trace_segment(t, way->members[is_reversed ? count - i : i - 1].index,
                      way->members[is_reversed ? count - i - 1 : i].index);
    }
    end_piece(t);
    sp_map_count(&tally->streets, t->pieces > 0);
    if (t->street.profile.one_way) {
        sp_map_count(&tally->one_ways, t->pieces > 0);
    }
    if (t->street.profile.is_bridge) {
        sp_map_count(&tally->bridges, t->pieces > 0);
    }
}

static uint32_t end_point(const sp_map_street *street, bool is_last)
{
    return street->points.items[is_last ? street->points.count - 1 : 0];
}

static sp_vec2 heading_at_end(const sp_atlas *atlas, const sp_map_street *street, bool is_last)
{
    const uint32_t *pair = street->points.items + (is_last ? street->points.count - 2 : 0);
    return sp_vec2_towards(atlas->points.items[pair[0]].place, atlas->points.items[pair[1]].place);
}

static void add_loop(sp_atlas *atlas, size_t leaving, size_t entering)
{
    const int steps = 10;
    const sp_map_street *out = &atlas->streets.items[leaving];
    const sp_map_street *in = &atlas->streets.items[entering];
    sp_vec2 from = atlas->points.items[end_point(out, true)].place;
    sp_vec2 to = atlas->points.items[end_point(in, false)].place;
    double reach = fmax(0.7 * sp_vec2_distance(from, to), 12);
    const sp_vec3 controls[] = {
        sp_at_height(from, 0), sp_at_height(sp_vec2_add_scaled(from, heading_at_end(atlas, out, true), reach), 0),
        sp_at_height(sp_vec2_add_scaled(to, heading_at_end(atlas, in, false), -reach), 0), sp_at_height(to, 0)};
    sp_map_street loop = {"Turning loop", out->profile};
    loop.profile.speed_limit = 7;
    loop.profile.lanes = 1;
    loop.profile.width = fmin(out->profile.width, in->profile.width);
    loop.profile.has_markings = loop.profile.is_bridge = false;
    sp_array_push(&loop.points, end_point(out, true));
    for (int i = 1; i < steps; i++) {
        sp_array_push(&loop.points, add_point(atlas, sp_on_plan(sp_curve_point(controls, (double)i / steps))));
    }
    sp_array_push(&loop.points, end_point(in, false));
    sp_array_push(&atlas->streets, loop);
}

/// The two halves of a dual carriageway are joined where the map cuts them off, so that traffic has a way back.
static void close_loose_ends(sp_atlas *atlas)
{
    size_t count = atlas->streets.count;
    int *uses = sp_alloc(atlas->points.count, sizeof *uses);
    sp_numbers loose[2] = {0}; // The streets that enter, and those that leave.
    SP_EACH (const sp_map_street, street, &atlas->streets) {
        SP_EACH (const uint32_t, point, &street->points) {
            uses[*point]++;
        }
    }
    for (uint32_t i = 0; i < 2 * count; i++) {
        const sp_map_street *street = &atlas->streets.items[i / 2];
        if (street->profile.one_way && uses[end_point(street, i % 2)] == 1) {
            sp_array_push(&loose[i % 2], i / 2);
        }
    }
    SP_EACH (const uint32_t, leaving, &loose[1]) {
        const uint32_t *best = NULL;
        double least = LOOP_REACH;
        SP_EACH (const uint32_t, entering, &loose[0]) {
            const sp_map_street *out = &atlas->streets.items[*leaving];
            const sp_map_street *in = &atlas->streets.items[*entering];
            double gap = sp_vec2_distance(atlas->points.items[end_point(out, true)].place,
                                          atlas->points.items[end_point(in, false)].place);
            if (gap < least && out->sinks == in->sinks &&
                sp_vec2_dot(heading_at_end(atlas, out, true), heading_at_end(atlas, in, false)) < -0.5) {
                least = gap;
                best = entering;
            }
        }
        if (best) {
            add_loop(atlas, *leaving, *best);
        }
    }
    sp_array_deinit(&loose[0]);
    sp_array_deinit(&loose[1]);
    free(uses);
}

void sp_atlas_read_streets(sp_atlas *atlas)
{
    tracer t = {.atlas = atlas};
    SP_EACH (const sp_osm_group, way, &atlas->map.ways) {
        if (sp_atlas_is_drivable(way->tags)) {
            trace_way(&t, way);
        }
    }
    sp_map_deinit(&t.point_by_node);
    close_loose_ends(atlas);
}

/// The walls of the map's buildings.
static void take_walls(const sp_atlas *atlas, sp_clearance *walls)
{
    SP_EACH (const sp_osm_group, way, &atlas->map.ways) {
        sp_ring line = sp_osm_has(way->tags, "building") ? sp_atlas_line(atlas, way) : (sp_ring){0};
        for (size_t i = 1; i < line.count; i++) {
            sp_vec2 a = line.items[i - 1];
            sp_vec2 b = line.items[i];
            if (sp_atlas_holds(atlas, a) && sp_atlas_holds(atlas, b) && sp_vec2_distance(a, b) > 0) {
                sp_clearance_take(
                    walls, (sp_lot){sp_vec2_lerp(a, b, 0.5), sp_vec2_towards(a, b), {0.1, sp_vec2_distance(a, b)}});
            }
        }
        sp_array_deinit(&line);
    }
}

/// Whether it could be so much wider on each side, and still miss the buildings.
static bool has_room(const sp_line *line, const sp_road_profile *profile, double more, sp_clearance *walls)
{
    for (size_t i = 1; i < line->count; i++) {
        sp_vec2 a = sp_on_plan(line->items[i - 1].point);
        sp_vec2 b = sp_on_plan(line->items[i].point);
        sp_lot lot = {sp_vec2_lerp(a, b, 0.5),
                      sp_vec2_towards(a, b),
                      {2 * (sp_road_reach(profile) + more), sp_vec2_distance(a, b)}};
        if (!sp_clearance_is_free(walls, &lot)) {
            return false;
        }
    }
    return true;
}

static sp_vec3 position_of(const sp_atlas *atlas, uint32_t point)
{
    return sp_at_height(atlas->points.items[point].place, SP_MAP_LEVEL + atlas->points.items[point].height);
}

/// Without the points that lie on the straight line between their neighbours.
static sp_line line_of(const sp_atlas *atlas, const sp_map_street *street)
{
    sp_line line = {0};
    for (size_t i = 0; i < street->points.count; i++) {
        sp_vec3 point = position_of(atlas, street->points.items[i]);
        if (i > 0 && i + 1 < street->points.count) {
            sp_vec3 before = position_of(atlas, street->points.items[i - 1]);
            sp_vec3 after = position_of(atlas, street->points.items[i + 1]);
            double share = sp_vec2_nearest_share(sp_on_plan(before), sp_on_plan(after), sp_on_plan(point));
            if (sp_vec3_distance(sp_vec3_lerp(before, after, share), point) < 1e-4) {
                continue;
            }
        }
        sp_line_add(&line, point);
    }
    return line;
}

void sp_atlas_lay_streets(sp_atlas *atlas)
{
    sp_clearance walls = {0};
    take_walls(atlas, &walls);
    SP_EACH (const sp_map_street, street, &atlas->streets) {
        sp_line line = line_of(atlas, street);
        sp_road_profile profile = street->profile;
        if (street->may_park && has_room(&line, &profile, SP_PARKING_WIDTH, &walls)) {
            profile.has_parking = true;
            profile.width += 4;
            profile.tree_spacing = 24;
        } else if (!has_room(&line, &profile, 0, &walls)) {
            profile.sidewalk_width = 1.6;
        }
        sp_town_add_street(atlas->town, street->name, &line, &profile, false);
        sp_array_deinit(&line);
    }
    sp_clearance_deinit(&walls);
}

/// The nearest junction at an end of the stretch of road that a point is on; NULL if there is none in reach.
static const sp_road_node *junction_near(const sp_road_graph *roads, sp_vec2 place)
{
    const sp_road_node *found = NULL;
    double least = SIGNAL_REACH;
    sp_numbers near = {0};
    sp_grid_find(&roads->edge_grid, sp_patch_around(place, SIGNAL_REACH), &near);
    SP_EACH (const uint32_t, number, &near) {
        for (int end = 0; end < 2; end++) {
            const sp_road_node *node = &roads->nodes.items[roads->edges.items[*number].ends[end].node];
            if (node->arms.count >= 3 && sp_vec2_distance(sp_on_plan(node->position), place) < least) {
                least = sp_vec2_distance(sp_on_plan(node->position), place);
                found = node;
            }
        }
    }
    sp_array_deinit(&near);
    return found;
}

void sp_atlas_add_signals(sp_atlas *atlas)
{
    const double wave_length = 900; // Neighbouring lights change nearly together, as those of one large junction must.
    sp_map is_done = {0};
    SP_EACH (const sp_osm_node, node, &atlas->map.nodes) {
        if (!sp_osm_is(node->tags, "highway", "traffic_signals")) {
            continue;
        }
        sp_vec2 place = sp_atlas_place(atlas, node);
        const sp_road_node *junction = sp_atlas_holds(atlas, place) ? junction_near(atlas->town->roads, place) : NULL;
        sp_map_count(&atlas->tally.signals, junction != NULL);
        if (junction && !sp_map_find(&is_done, (uintptr_t)junction)) {
            sp_map_put(&is_done, (uintptr_t)junction, 1);
            double wave = (junction->position.x + junction->position.z) / wave_length;
            sp_town_add_signals(atlas->town, junction->position, wave - floor(wave));
        }
    }
    sp_map_deinit(&is_done);
}

sp_region sp_atlas_roads_near(sp_atlas *atlas, sp_patch patch, double margin)
{
    const double widest_road = 30;
    const sp_road_graph *roads = atlas->town->roads;
    sp_region region = {0};
    sp_numbers near = {0};
    sp_array_resize(&atlas->paving_by_edge, roads->edges.count);
    sp_grid_find(&roads->edge_grid, sp_patch_grown(patch, widest_road), &near);
    SP_EACH (const uint32_t, number, &near) {
        sp_region *paving = &atlas->paving_by_edge.items[*number];
        if (paving->count == 0) {
            sp_road_add_paving(roads, &roads->edges.items[*number], paving);
            sp_region_replace(paving, sp_region_combine(SP_REGION_OR, paving, NULL));
        }
        sp_region part = sp_region_within(paving, sp_patch_grown(patch, 2 + fabs(margin)));
        sp_region_take(&region, &part);
    }
    sp_array_deinit(&near);
    sp_region_replace(&region, sp_region_combine(SP_REGION_OR, &region, NULL));
    sp_region_replace(&region, sp_region_grown(&region, margin, SP_CORNER_SHARP));
    return region;
}
