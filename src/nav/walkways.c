#include "nav/walkways.h"

#include "core/log.h"
#include "ecs/changes.h"
#include "ecs/query.h"
#include "nav/joining.h"
#include "road/network.h"
#include "road/waypoint.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"

#include <stdlib.h>

#define LONGEST_SEGMENT 100000.0

/// A Sidewalk, as it lay when the graph was made.
typedef struct source {
    sp_id id;
    sp_entity entity;
    sp_pose pose;
} source;

typedef struct keeper {
    sp_walkways graph;
    SP_ARRAY(source) sources;
    sp_map source_by_index; ///< Entity indices count from 1 here.
    sp_change_cursor sidewalks, placements;
} keeper;

static void clear(keeper *k)
{
    SP_EACH (sp_walkway, way, &k->graph.ways) {
        sp_array_deinit(&way->line);
    }
    sp_array_deinit(&k->graph.ways);
    sp_array_deinit(&k->graph.corners);
    sp_array_deinit(&k->graph.meetings);
    sp_array_deinit(&k->graph.steps);
    sp_grid_deinit(&k->graph.way_grid);
    sp_array_deinit(&k->sources);
    sp_map_deinit(&k->source_by_index);
}

static void deinit_keeper(void *resource)
{
    clear(resource);
}

static const keeper empty_keeper = {.graph.way_grid.cell_size = SP_WALKWAY_CELL_SIZE};
static const sp_resource keeper_resource = {.type = {.size = sizeof(keeper), .defaults = &empty_keeper},
                                            .deinit = deinit_keeper};

const sp_walkways *sp_walkways_of(const sp_world *world)
{
    return &((const keeper *)sp_resource_get(world, &keeper_resource))->graph;
}

static bool has_changed(const sp_world *world, keeper *k)
{
    bool changed = false;
    for (sp_entity entity; sp_changes_next(world, &sp_sidewalk_component, &k->sidewalks, &entity);) {
        changed |=
            sp_map_find(&k->source_by_index, entity.index + 1ULL) || sp_has(world, entity, &sp_sidewalk_component);
    }
    if (k->sources.count == 0) {
        sp_changes_skip(world, &sp_placement_component, &k->placements);
    }
    for (sp_entity entity; sp_changes_next(world, &sp_placement_component, &k->placements, &entity);) {
        const uint64_t *number = sp_map_find(&k->source_by_index, entity.index + 1ULL);
        if (number && !changed) {
            sp_pose pose = sp_transform_world_pose(world, entity);
            changed = !sp_pose_equal(&pose, &k->sources.items[*number].pose);
        }
    }
    return changed;
}

static int compare_sources(const void *left, const void *right)
{
    sp_id a = ((const source *)left)->id;
    sp_id b = ((const source *)right)->id;
    return (a > b) - (a < b);
}

/// By id, so that the same sidewalks give the same numbers however they came to be there.
static void list_sources(const sp_world *world, keeper *k)
{
    for (sp_query q = SP_QUERY(world, &sp_sidewalk_component); sp_query_next(&q);) {
        sp_array_push(&k->sources,
                      (source){sp_node_id(world, q.entity), q.entity, sp_transform_world_pose(world, q.entity)});
    }
    if (k->sources.count > 0) {
        qsort(k->sources.items, k->sources.count, sizeof(source), compare_sources);
    }
    for (size_t i = 0; i < k->sources.count; i++) {
        sp_map_put(&k->source_by_index, k->sources.items[i].entity.index + 1ULL, i);
    }
}

static void add_strips(const sp_world *world, const source *s, sp_strips *strips)
{
    const sp_sidewalk *sidewalk = sp_get(world, s->entity, &sp_sidewalk_component);
    SP_EACH (const sp_sidewalk_segment, segment, &sidewalk->segments) {
        sp_strip strip = {{{0}}, segment->width, segment->is_crossing, sidewalk->road != 0};
        SP_EACH (const sp_vec3, point, &segment->points) {
            sp_line_add(&strip.line, sp_pose_apply(&s->pose, *point));
        }
        if (strip.line.count >= 2 && sp_line_length(&strip.line) <= LONGEST_SEGMENT) {
            sp_array_push(strips, strip);
            continue;
        }
        if (strip.line.count >= 2) {
            sp_log_warn("nav", "'%s': a Sidewalk segment is longer than 100 km, so no one walks it",
                        sp_node_tag(world, s->entity));
        }
        sp_array_deinit(&strip.line);
    }
}

void sp_walkways_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    keeper *k = sp_resource_modify(world, &keeper_resource);
    if (!has_changed(world, k)) {
        return;
    }
    clear(k);
    list_sources(world, k);
    sp_strips strips = {0};
    SP_EACH (const source, s, &k->sources) {
        add_strips(world, s, &strips);
    }
    sp_walkways_join(&k->graph, &strips, sp_roads_graph(world));
    k->graph.version++;
    SP_EACH (sp_strip, strip, &strips) {
        sp_array_deinit(&strip->line);
    }
    sp_array_deinit(&strips);
}

/// Lists every way where that is less work than looking in each cell.
static void list_ways_near(const sp_walkways *walkways, sp_vec3 point, double reach, sp_numbers *near)
{
    double cells_across = 2 * reach / SP_WALKWAY_CELL_SIZE;
    if (cells_across * cells_across < (double)walkways->ways.count) {
        sp_grid_find(&walkways->way_grid, sp_patch_around(sp_on_plan(point), reach), near);
        return;
    }
    near->count = 0;
    for (uint32_t i = 0; i < walkways->ways.count; i++) {
        sp_array_push(near, i);
    }
}

bool sp_walkways_nearest(const sp_walkways *walkways, sp_vec3 point, double reach, sp_walk_spot *spot)
{
    sp_numbers near = {0};
    double least = INFINITY;
    sp_walk_spot best = {0};
    double radius = SP_WALKWAY_CELL_SIZE / 8;
    do {
        radius = fmin(fmin(4 * radius, reach), least);
        list_ways_near(walkways, point, radius, &near);
        SP_EACH (const uint32_t, number, &near) {
            const sp_walkway *way = &walkways->ways.items[*number];
            sp_nearest nearest = sp_line_nearest_in_space(&way->line, point, 0, sp_line_length(&way->line));
            if (!way->is_crossing && nearest.distance < least) {
                least = nearest.distance;
                best = (sp_walk_spot){*number, nearest.along};
            }
        }
    } while (least > radius && radius < reach && near.count < walkways->ways.count);
    sp_array_deinit(&near);
    if (isinf(least) || least > reach) {
        return false;
    }
    *spot = best;
    return true;
}

void sp_walkways_debug_lines(const sp_world *world, sp_vec3 centre, double reach, sp_debug_lines *lines)
{
    const sp_color sidewalk_color = {0.75, 0, 0.55, 1};
    const sp_color crossing_color = {1, 0.45, 0, 1};
    const sp_vec3 lift = {0, 0.08, 0};
    const sp_walkways *walkways = sp_walkways_of(world);
    sp_numbers near = {0};
    list_ways_near(walkways, centre, reach, &near);
    SP_EACH (const uint32_t, number, &near) {
        const sp_walkway *way = &walkways->ways.items[*number];
        if (sp_line_nearest(&way->line, sp_on_plan(centre)).distance > reach) {
            continue;
        }
        sp_color color = way->is_crossing ? crossing_color : sidewalk_color;
        for (const sp_station *a = way->line.items; a + 1 < way->line.items + way->line.count; a++) {
            sp_debug_add_line(lines, sp_vec3_add(a[0].point, lift), sp_vec3_add(a[1].point, lift), color);
        }
        for (int end = 0; end < 2; end++) {
            sp_vec3 corner = walkways->corners.items[way->ends[end]].position;
            sp_debug_add_line(lines, corner, sp_vec3_add_scaled(corner, SP_UP, 0.5), sidewalk_color);
        }
    }
    sp_array_deinit(&near);
}
