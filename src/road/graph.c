#include "road/graph.h"

#include "core/hash.h"
#include "core/log.h"
#include "core/text.h"
#include "road/course.h"
#include "road/junctions.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"

/// Cuts that are this near to each other are one node.
#define NODE_RADIUS 2.0

/// An edge from a node back to itself must be at least this long to be a loop, and not a stub.
#define SHORTEST_LOOP 15.0

#define JUNCTION_REACH 12.0

/// All the roads of a world together are no longer, in metres.
#define LONGEST_NETWORK 5e6

typedef struct stop {
    uint32_t course, node;
    double along;
} stop;

typedef SP_ARRAY(stop) stops;

static void gather_courses(const sp_world *world, sp_courses *courses)
{
    sp_entities roads = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_road_component, NULL}, &roads);
    double length = 0;
    SP_EACH (const sp_entity, entity, &roads) {
        sp_pose pose = sp_transform_world_pose(world, *entity);
        size_t before = courses->count;
        if (!sp_courses_add(courses, sp_get(world, *entity, &sp_road_component), sp_node_id(world, *entity), &pose)) {
            sp_log_warn("ROAD", "\"%s\" is left out: a road may be %g km long at most", sp_node_tag(world, *entity),
                        SP_LONGEST_ROAD / 1000);
        }
        const sp_placement *placement = sp_get(world, *entity, &sp_placement_component);
        for (size_t i = before; i < courses->count; i++) {
            courses->items[i].is_hidden = placement && placement->hidden;
            length += sp_line_length(&courses->items[i].line);
        }
        if (length > LONGEST_NETWORK) {
            sp_log_warn("ROAD", "the roads after \"%s\" are left out: a scene may have %g km of them at most",
                        sp_node_tag(world, *entity), LONGEST_NETWORK / 1000);
            break;
        }
    }
    sp_array_deinit(&roads);
}

/// The nearest node within `reach` that has so many arms; the count of nodes if there is none.
static uint32_t find_node(const sp_road_graph *graph, const sp_grid *nodes, sp_vec3 point, double reach, size_t arms)
{
    uint32_t found = (uint32_t)graph->nodes.count;
    sp_numbers near = {0};
    sp_grid_find(nodes, sp_patch_around(sp_on_plan(point), reach), &near);
    SP_EACH (const uint32_t, number, &near) {
        const sp_road_node *node = &graph->nodes.items[*number];
        if (node->arms.count >= arms && sp_vec3_distance(node->position, point) < reach) {
            reach = sp_vec3_distance(node->position, point);
            found = *number;
        }
    }
    sp_array_deinit(&near);
    return found;
}

static int compare_stops(const void *left, const void *right)
{
    const stop *a = left;
    const stop *b = right;
    if (a->course != b->course) {
        return a->course < b->course ? -1 : 1;
    }
    if (a->along != b->along) {
        return a->along < b->along ? -1 : 1;
    }
    return (a->node > b->node) - (a->node < b->node);
}

/// Returns each course's stops in order.
static stops make_nodes(sp_road_graph *graph, const sp_courses *courses, sp_grid *nodes)
{
    sp_cuts cuts = {0};
    stops made = {0};
    sp_courses_find_cuts(courses, &cuts);
    SP_EACH (const sp_cut, cut, &cuts) {
        uint32_t node = find_node(graph, nodes, cut->point, NODE_RADIUS, 0);
        if (node == graph->nodes.count) {
            sp_array_push(&graph->nodes, (sp_road_node){.position = cut->point, .junction = sp_plain_junction});
            sp_grid_add(nodes, sp_patch_around(sp_on_plan(cut->point), 0), node);
        }
        sp_array_push(&made, (stop){cut->course, node, cut->along});
    }
    if (made.count > 0) {
        qsort(made.items, made.count, sizeof(stop), compare_stops);
    }
    sp_array_deinit(&cuts);
    return made;
}

/// The stretch of a course between two stops, bent so that it ends on their nodes.
static sp_line line_between(const sp_road_graph *graph, const sp_line *course, const stop *from, const stop *to)
{
    sp_vec3 start = graph->nodes.items[from->node].position;
    sp_vec3 end = graph->nodes.items[to->node].position;
    sp_vec3 start_shift = sp_vec3_sub(start, sp_line_point(course, from->along));
    sp_vec3 end_shift = sp_vec3_sub(end, sp_line_point(course, to->along));
    sp_line stretch = {0};
    sp_line line = {0};
    sp_line_copy(course, from->along, to->along, 0, &stretch);
    sp_line_add(&line, start);
    for (size_t i = 1; i + 1 < stretch.count; i++) {
        double along = stretch.items[i].along;
        double left = sp_line_length(&stretch) - along;
        if (along > 0.5 + sp_vec3_length(start_shift) * 2 && left > 0.5 + sp_vec3_length(end_shift) * 2) {
            double lift = sp_lerp(start_shift.y, end_shift.y, along / sp_line_length(&stretch));
            sp_line_add(&line, sp_vec3_add_scaled(stretch.items[i].point, SP_UP, lift));
        }
    }
    sp_line_add(&line, end);
    sp_array_deinit(&stretch);
    return line;
}

static void add_edge(sp_road_graph *graph, const sp_course *course, const stop *from, const stop *to)
{
    if (from->node == to->node && to->along - from->along < SHORTEST_LOOP) {
        return;
    }
    sp_road_edge edge = {
        .line = line_between(graph, &course->line, from, to),
        .ends = {{.node = from->node}, {.node = to->node}},
        .profile = course->road->profile,
        .road = course->id,
        .is_hidden = course->is_hidden,
    };
    if (edge.line.count < 2) {
        sp_array_deinit(&edge.line);
        return;
    }
    const sp_road_edge *before = graph->edges.count > 0 ? &graph->edges.items[graph->edges.count - 1] : NULL;
    edge.key = sp_hash_combine(before && before->road == edge.road ? before->key : edge.road, sp_hash_text("edge"));
    edge.patch = sp_line_patch(&edge.line);
    edge.texture = sp_strdup(sp_or_empty(course->road->texture));
    edge.sidewalk_texture = sp_strdup(sp_or_empty(course->road->sidewalk_texture));
    uint32_t number = (uint32_t)graph->edges.count;
    for (const sp_station *a = edge.line.items; a + 1 < edge.line.items + edge.line.count; a++) {
        sp_grid_add(&graph->edge_grid, sp_patch_between(sp_on_plan(a[0].point), sp_on_plan(a[1].point)), number);
    }
    for (int end = 0; end < 2; end++) {
        sp_array_push(&graph->nodes.items[edge.ends[end].node].arms, (sp_road_arm){.edge = number, .end = end});
    }
    sp_array_push(&graph->edges, edge);
}

static void describe_junctions(sp_road_graph *graph, const sp_world *world, const sp_grid *nodes)
{
    sp_entities junctions = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_junction_component, NULL}, &junctions);
    SP_EACH (const sp_entity, entity, &junctions) {
        uint32_t node = find_node(graph, nodes, sp_transform_world_position(world, *entity), JUNCTION_REACH, 3);
        if (node < graph->nodes.count) {
            graph->nodes.items[node].junction = *(const sp_junction *)sp_get(world, *entity, &sp_junction_component);
        }
    }
    sp_array_deinit(&junctions);
}

static uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = sp_hash_number(hash, numbers[i]);
    }
    return hash;
}

#define HASH(hash, ...) hash_numbers(hash, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static uint64_t own_hash(const sp_road_graph *graph, const sp_road_edge *edge)
{
    const sp_road_profile *p = &edge->profile;
    uint64_t hash = sp_hash_combine(sp_hash_text(edge->texture), sp_hash_text(edge->sidewalk_texture));
    hash = HASH(sp_hash_combine(hash, edge->key), graph->kerb_side, p->lanes, p->one_way, p->width, p->has_parking,
                p->has_markings, p->has_waypoints, p->sidewalks, p->sidewalk_width, p->sidewalk_height, p->speed_limit,
                sp_road_layer(p), p->lamp_spacing, p->tree_spacing, p->tree, edge->is_hidden);
    SP_EACH (const sp_station, station, &edge->line) {
        hash = HASH(hash, station->point.x, station->point.y, station->point.z);
    }
    for (const sp_road_end *end = edge->ends; end < edge->ends + 2; end++) {
        hash = HASH(hash, end->setback, end->stop, end->has_crossing, end->yields, end->has_signal, end->light_phase,
                    graph->nodes.items[end->node].junction.light_cycle_seconds);
    }
    return hash;
}

static void hash_edges(sp_road_graph *graph)
{
    uint64_t *node_hashes = sp_alloc(graph->nodes.count, sizeof *node_hashes);
    SP_EACH (sp_road_edge, edge, &graph->edges) {
        edge->hash = own_hash(graph, edge);
        node_hashes[edge->ends[0].node] += edge->hash;
        node_hashes[edge->ends[1].node] += edge->hash;
    }
    SP_EACH (sp_road_edge, edge, &graph->edges) {
        edge->hash = sp_hash_combine(sp_hash_combine(edge->hash, node_hashes[edge->ends[0].node]),
                                     node_hashes[edge->ends[1].node]);
    }
    free(node_hashes);
}

sp_road_graph *sp_road_graph_create(const sp_world *world)
{
    const sp_road_settings *settings = sp_resource_get(world, &sp_road_settings_resource);
    sp_road_graph *graph = sp_new(sp_road_graph);
    *graph = (sp_road_graph){.edge_grid.cell_size = 32, .holders = 1};
    graph->kerb_side = settings->traffic_keeps == SP_KEEP_RIGHT ? 1 : -1;
    sp_courses courses = {0};
    sp_grid nodes = {.cell_size = 16};
    gather_courses(world, &courses);
    stops all = make_nodes(graph, &courses, &nodes);
    for (size_t i = 1; i < all.count; i++) {
        if (all.items[i - 1].course == all.items[i].course) {
            add_edge(graph, &courses.items[all.items[i].course], &all.items[i - 1], &all.items[i]);
        }
    }
    describe_junctions(graph, world, &nodes);
    sp_junctions_lay_out(graph);
    sp_junctions_level(graph);
    hash_edges(graph);
    sp_array_deinit(&all);
    sp_grid_deinit(&nodes);
    sp_courses_deinit(&courses);
    return graph;
}

sp_road_graph *sp_road_graph_hold(sp_road_graph *graph)
{
    graph->holders++;
    return graph;
}

void sp_road_graph_release(sp_road_graph *graph)
{
    if (!graph || --graph->holders > 0) {
        return;
    }
    SP_EACH (sp_road_edge, edge, &graph->edges) {
        sp_array_deinit(&edge->line);
        free(edge->texture);
        free(edge->sidewalk_texture);
    }
    SP_EACH (sp_road_node, node, &graph->nodes) {
        sp_array_deinit(&node->arms);
    }
    sp_array_deinit(&graph->edges);
    sp_array_deinit(&graph->nodes);
    sp_grid_deinit(&graph->edge_grid);
    free(graph);
}

const sp_road_edge *sp_road_graph_nearest(const sp_road_graph *graph, sp_vec3 point, double reach, sp_nearest *where)
{
    const sp_road_edge *found = NULL;
    double least = INFINITY;
    sp_numbers near = {0};
    sp_grid_find(&graph->edge_grid, sp_patch_around(sp_on_plan(point), reach), &near);
    SP_EACH (const uint32_t, number, &near) {
        const sp_road_edge *edge = &graph->edges.items[*number];
        sp_nearest nearest = sp_line_nearest(&edge->line, sp_on_plan(point));
        double drop = fabs(sp_line_point(&edge->line, nearest.along).y - point.y);
        double gap = nearest.distance - sp_road_half_width(&edge->profile) + drop;
        if (nearest.distance <= reach && gap < least) {
            least = gap;
            found = edge;
            *where = nearest;
        }
    }
    sp_array_deinit(&near);
    return found;
}
