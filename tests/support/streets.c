#include "support/streets.h"

#include "building/building.h"
#include "built/presence.h"
#include "built/works.h"
#include "ecs/query.h"
#include "physics/physics.h"
#include "road/network.h"
#include "road/waypoint.h"
#include "scene/transform.h"

#define PROBE_STEP 0.25

/// Marks all that can be reached from a waypoint, along the links or against them.
static void flood(const sp_numbers *links, uint32_t start, bool *reached)
{
    sp_numbers queue = {0};
    sp_array_push(&queue, start);
    reached[start] = true;
    for (size_t i = 0; i < queue.count; i++) {
        SP_EACH (const uint32_t, next, &links[queue.items[i]]) {
            if (!reached[*next]) {
                reached[*next] = true;
                sp_array_push(&queue, *next);
            }
        }
    }
    sp_array_deinit(&queue);
}

/// `links` has each entity's next, by its index, and then each one's previous.
static int largest_circuit(const sp_numbers *links, uint32_t count)
{
    int largest = 0;
    bool *is_placed = sp_alloc(count, sizeof(bool));
    for (uint32_t start = 0; start < count; start++) {
        if (is_placed[start] || links[start].count == 0) {
            continue;
        }
        bool *reached = sp_alloc(2 * (size_t)count, sizeof(bool));
        flood(links, start, reached);
        flood(links + count, start, reached + count);
        int size = 0;
        for (uint32_t i = 0; i < count; i++) {
            is_placed[i] |= reached[i] && reached[count + i];
            size += reached[i] && reached[count + i];
        }
        largest = size > largest ? size : largest;
        free(reached);
    }
    free(is_placed);
    return largest;
}

test_lanes test_measure_lanes(const sp_world *world)
{
    test_lanes lanes = {0};
    uint32_t count = 1;
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q);) {
        count = q.entity.index >= count ? q.entity.index + 1 : count;
    }
    sp_numbers *links = sp_alloc(2 * (size_t)count, sizeof *links);
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q); lanes.waypoints++) {
        const sp_waypoint *waypoint = q.items[0];
        if (waypoint->next.count == 0) {
            lanes.dead_ends++;
            sp_array_push(&lanes.stranded, q.entity);
        }
        SP_EACH (const sp_id, id, &waypoint->next) {
            sp_entity next = sp_node_find(world, *id);
            assert_true(sp_has(world, next, &sp_waypoint_component));
            sp_array_push(&links[q.entity.index], next.index);
            sp_array_push(&links[count + next.index], q.entity.index);
        }
    }
    lanes.in_main_network = largest_circuit(links, count);
    for (size_t i = 0; i < 2 * (size_t)count; i++) {
        sp_array_deinit(&links[i]);
    }
    free(links);
    return lanes;
}

typedef SP_ARRAY(sp_line) lines;

static lines list_sidewalks(const sp_world *world)
{
    lines all = {0};
    for (sp_query q = SP_QUERY(world, &sp_sidewalk_component); sp_query_next(&q);) {
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        SP_EACH (const sp_sidewalk_segment, segment, &((const sp_sidewalk *)q.items[0])->segments) {
            sp_line line = {0};
            SP_EACH (const sp_vec3, point, &segment->points) {
                sp_line_add(&line, sp_pose_apply(&pose, *point));
            }
            assert_true(line.count >= 2);
            sp_array_push(&all, line);
        }
    }
    return all;
}

static void deinit_lines(lines *all)
{
    SP_EACH (sp_line, line, all) {
        sp_array_deinit(line);
    }
    sp_array_deinit(all);
}

static uint32_t leader_of(uint32_t *leaders, uint32_t member)
{
    while (leaders[member] != member) {
        member = leaders[member] = leaders[leaders[member]];
    }
    return member;
}

double test_share_of_sidewalks_joined(const sp_world *world)
{
    lines all = list_sidewalks(world);
    sp_grid grid = {.cell_size = 64};
    sp_numbers near = {0};
    uint32_t *leaders = sp_alloc(all.count, sizeof *leaders);
    double *lengths = sp_alloc(all.count, sizeof *lengths);
    for (uint32_t i = 0; i < all.count; i++) {
        leaders[i] = i;
        sp_grid_add(&grid, sp_line_patch(&all.items[i]), i);
    }
    for (uint32_t i = 0; i < 2 * all.count; i++) {
        sp_vec3 end = sp_line_point(&all.items[i / 2], i % 2 ? INFINITY : 0);
        sp_grid_find(&grid, sp_patch_around(sp_on_plan(end), SP_SIDEWALK_JOIN_DISTANCE), &near);
        SP_EACH (const uint32_t, other, &near) {
            sp_vec3 nearest =
                sp_line_point(&all.items[*other], sp_line_nearest(&all.items[*other], sp_on_plan(end)).along);
            if (sp_vec3_distance(nearest, end) <= SP_SIDEWALK_JOIN_DISTANCE) {
                leaders[leader_of(leaders, *other)] = leader_of(leaders, i / 2);
            }
        }
    }
    double whole = 0;
    double largest = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        whole += sp_line_length(&all.items[i]);
        lengths[leader_of(leaders, i)] += sp_line_length(&all.items[i]);
        largest = fmax(largest, lengths[leader_of(leaders, i)]);
    }
    free(lengths);
    free(leaders);
    sp_array_deinit(&near);
    sp_grid_deinit(&grid);
    deinit_lines(&all);
    return largest / whole;
}

static sp_region footprint_in_world(const sp_world *world, sp_entity entity, const sp_building *building)
{
    sp_pose pose = sp_transform_world_pose(world, entity);
    sp_region region = sp_footprint_region(&building->footprint);
    SP_EACH (sp_ring, ring, &region) {
        SP_EACH (sp_vec2, point, ring) {
            *point = sp_on_plan(sp_pose_apply(&pose, sp_at_height(*point, 0)));
        }
    }
    return region;
}

double test_most_road_built_on(const sp_world *world)
{
    const sp_road_graph *roads = sp_roads_graph(world);
    sp_region *paving = sp_alloc(roads->edges.count, sizeof *paving);
    for (size_t i = 0; i < roads->edges.count; i++) {
        sp_road_add_paving(roads, &roads->edges.items[i], &paving[i]);
    }
    double most = 0;
    sp_numbers near = {0};
    for (sp_query q = SP_QUERY(world, &sp_building_component); sp_query_next(&q);) {
        sp_region footprint = footprint_in_world(world, q.entity, q.items[0]);
        sp_grid_find(&roads->edge_grid, sp_patch_grown(sp_region_patch(&footprint), 20), &near);
        SP_EACH (const uint32_t, edge, &near) {
            sp_region shared = sp_region_combine(SP_REGION_AND, &footprint, &paving[*edge]);
            most = fmax(most, sp_region_area(&shared));
            sp_region_deinit(&shared);
        }
        sp_region_deinit(&footprint);
    }
    for (size_t i = 0; i < roads->edges.count; i++) {
        sp_region_deinit(&paving[i]);
    }
    free(paving);
    sp_array_deinit(&near);
    return most;
}

static lines list_ways(const sp_world *world)
{
    lines all = {0};
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q);) {
        SP_EACH (const sp_id, id, &((const sp_waypoint *)q.items[0])->next) {
            sp_line way = {0};
            sp_waypoint_path(world, q.entity, sp_node_find(world, *id), &way);
            if (way.count >= 2) {
                sp_array_push(&all, way);
            } else {
                sp_array_deinit(&way);
            }
        }
    }
    return all;
}

/// NAN unless the first fixed thing that a ray meets on its way down past the point is a road.
static double road_height_at(const sp_world *world, sp_vec3 point)
{
    sp_hit hit;
    sp_filter filter = {.ignore_kinds = SP_BODY_DYNAMIC | SP_BODY_WALKER};
    bool is_hit = sp_physics_ray(world, sp_vec3_add_scaled(point, SP_UP, 2.5), sp_vec3_add_scaled(point, SP_UP, -0.6),
                                 filter, &hit);
    return is_hit && strcmp(sp_node_tag(world, hit.entity), "Road") == 0 ? hit.point.y : NAN;
}

static void probe_way(const sp_world *world, const sp_line *way, test_surface *found)
{
    double before = NAN;
    for (int i = 0; i * PROBE_STEP <= sp_line_length(way); i++) {
        sp_vec3 point = sp_line_point(way, i * PROBE_STEP);
        double height = road_height_at(world, point);
        bool is_step = fabs(height - before) > PROBE_STEP / 4;
        if ((isnan(height) || is_step) && found->holes + found->steps == 0) {
            found->first_fault = point;
        }
        found->samples++;
        found->holes += isnan(height) ? 1 : 0;
        found->steps += is_step;
        before = height;
    }
}

/// Bodies that have no shape make all that is round them solid, and an eye that is far off adds nothing.
static void build_beside_roads(sp_world *world)
{
    SP_EACH (const sp_road_edge, edge, &sp_roads_graph(world)->edges) {
        for (int along = 0; along < sp_line_length(&edge->line) + 16; along += 16) {
            sp_entity body = sp_node_spawn(world, NULL);
            sp_add(world, body, &sp_rigid_body_component, NULL);
            sp_transform_set_world_position(world, body, sp_line_point(&edge->line, along));
        }
    }
    sp_presence_set_eye(world, (sp_vec3){1e6, 0, 0});
    sp_works_update(world, NULL);
    sp_physics_sync(world, NULL);
}

test_surface test_probe_roads(sp_world *world)
{
    test_surface found = {0};
    lines ways = list_ways(world);
    build_beside_roads(world);
    SP_EACH (const sp_line, way, &ways) {
        probe_way(world, way, &found);
    }
    deinit_lines(&ways);
    return found;
}

void test_check_roads_are_whole(sp_world *world, const char *what)
{
    test_surface found = test_probe_roads(world);
    if (found.holes + found.steps > 0 || found.samples < 100) {
        test_fail(__FILE__, __LINE__, "%s: %d holes and %d steps in %d samples, the first at %.1f, %.1f, %.1f", what,
                  found.holes, found.steps, found.samples, found.first_fault.x, found.first_fault.y,
                  found.first_fault.z);
    }
}
