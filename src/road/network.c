#include "road/network.h"

#include "built/grading.h"
#include "built/works.h"
#include "ecs/changes.h"
#include "road/lamps.h"
#include "road/routes.h"
#include "road/tile.h"
#include "scene/node.h"
#include "scene/placement.h"
#include "scene/transform.h"

/// No road reaches further from its centre line, with the corners of its junctions.
#define WIDEST_REACH 50.0

/// An entity that was made from part of the graph.
typedef struct offshoot {
    uint64_t key, hash;
    sp_entity entity;
    sp_bounds bounds; ///< Of a tile.
} offshoot;

typedef struct offshoots {
    SP_ARRAY(offshoot) list;
    sp_map place_by_key;
} offshoots;

typedef struct network {
    sp_road_graph *graph;
    offshoots tiles, routes;
    sp_change_cursor roads, junctions, placements;
    sp_traffic_side traffic_keeps;
} network;

static void deinit_offshoots(offshoots *set)
{
    sp_array_deinit(&set->list);
    sp_map_deinit(&set->place_by_key);
}

static void deinit_network(void *resource)
{
    network *n = resource;
    sp_road_graph_release(n->graph);
    deinit_offshoots(&n->tiles);
    deinit_offshoots(&n->routes);
}

static const sp_resource network_resource = {.type = {.size = sizeof(network)}, .deinit = deinit_network};

static offshoot *find(const offshoots *set, uint64_t key)
{
    const uint64_t *place = sp_map_find(&set->place_by_key, key | 1);
    return place ? &set->list.items[*place] : NULL;
}

static offshoot *find_or_add(offshoots *set, uint64_t key)
{
    if (!find(set, key)) {
        sp_map_put(&set->place_by_key, key | 1, set->list.count);
        sp_array_push(&set->list, (offshoot){.key = key, .bounds = SP_BOUNDS_EMPTY});
    }
    return find(set, key);
}

/// A tile's key holds its place. Its lowest bit is not used.
static uint64_t key_of_tile(int x, int z)
{
    const int offset = 1 << 29;
    return (uint64_t)(x + offset) << 32 | (uint64_t)(z + offset) << 1;
}

static sp_vec2 origin_of_tile(uint64_t key)
{
    const int offset = 1 << 29;
    return sp_vec2_scale((sp_vec2){(int)(key >> 32) - offset, (int)((uint32_t)key >> 1) - offset}, SP_ROAD_TILE_SIZE);
}

typedef struct tile_blueprint {
    sp_blueprint blueprint;
    sp_road_graph *graph;
    sp_vec2 origin;
    sp_road_detail detail;
} tile_blueprint;

static void build_tile(const sp_blueprint *blueprint, sp_structure *structure)
{
    const tile_blueprint *own = (const tile_blueprint *)blueprint;
    sp_road_tile tile = {.graph = own->graph, .origin = own->origin, .detail = own->detail, .structure = structure};
    sp_patch square = {own->origin, {own->origin.x + SP_ROAD_TILE_SIZE, own->origin.y + SP_ROAD_TILE_SIZE}};
    sp_numbers near = {0};
    sp_grid_find(&own->graph->edge_grid, sp_patch_grown(square, WIDEST_REACH + SP_ROAD_INFLUENCE), &near);
    SP_EACH (const uint32_t, number, &near) {
        const sp_road_edge *edge = &own->graph->edges.items[*number];
        double from = 0;
        double to = 0;
        if (sp_tile_stretch(&tile, edge, &from, &to)) {
            sp_array_push(&tile.edges, edge);
        }
    }
    sp_tile_build(&tile);
    sp_array_deinit(&tile.edges);
    sp_array_deinit(&near);
}

static void destroy_blueprint(sp_blueprint *blueprint)
{
    sp_road_graph_release(((tile_blueprint *)blueprint)->graph);
    free(blueprint);
}

static sp_blueprint *draft_tile(sp_world *world, sp_entity site, int level)
{
    const network *n = sp_resource_get(world, &network_resource);
    tile_blueprint *own = sp_new(tile_blueprint);
    *own = (tile_blueprint){{build_tile, destroy_blueprint},
                            sp_road_graph_hold(n->graph),
                            origin_of_tile(sp_site_of(world, site)->key),
                            (sp_road_detail)level};
    return &own->blueprint;
}

static int tile_of(double coordinate)
{
    return (int)floor(coordinate / SP_ROAD_TILE_SIZE);
}

static void note_segment(offshoots *tiles, const sp_road_edge *edge, const sp_station *start)
{
    sp_patch patch = sp_patch_between(sp_on_plan(start[0].point), sp_on_plan(start[1].point));
    sp_patch paved = sp_patch_grown(patch, sp_road_reach(&edge->profile) + 2 * SP_KERB_RADIUS);
    sp_patch felt = sp_patch_grown(paved, SP_ROAD_INFLUENCE);
    sp_bounds bounds = {sp_at_height(paved.min, fmin(start[0].point.y, start[1].point.y) - 1),
                        sp_at_height(paved.max, fmax(start[0].point.y, start[1].point.y) + 1)};
    for (int z = tile_of(felt.min.y); z <= tile_of(felt.max.y); z++) {
        for (int x = tile_of(felt.min.x); x <= tile_of(felt.max.x); x++) {
            offshoot *tile = find_or_add(tiles, key_of_tile(x, z));
            sp_vec2 low = origin_of_tile(tile->key);
            sp_vec2 high = {low.x + SP_ROAD_TILE_SIZE, low.y + SP_ROAD_TILE_SIZE};
            tile->hash += edge->hash;
            if (sp_patches_meet(paved, (sp_patch){low, high})) {
                sp_bounds part = {{fmax(bounds.min.x, low.x), bounds.min.y, fmax(bounds.min.z, low.y)},
                                  {fmin(bounds.max.x, high.x), bounds.max.y, fmin(bounds.max.z, high.y)}};
                tile->bounds = sp_bounds_join(tile->bounds, part);
            }
        }
    }
}

static void open_tile(sp_world *world, offshoot *tile, const offshoot *old)
{
    sp_site site = {.draft = draft_tile,
                    .key = tile->key,
                    .bounds = tile->bounds,
                    .reaches = {150, 600, 5000},
                    .cost = SP_WORK_PER_TICK};
    if (!old || !sp_world_is_alive(world, old->entity)) {
        tile->entity = sp_site_open(world, SP_NO_ENTITY, "Road", &site);
        sp_transform_set_world_position(world, tile->entity, sp_at_height(origin_of_tile(tile->key), 0));
        return;
    }
    tile->entity = old->entity;
    if (old->hash != tile->hash) {
        sp_site_change(world, tile->entity, &site, true);
    }
}

static void renew_tiles(sp_world *world, network *n)
{
    offshoots tiles = {0};
    SP_EACH (const sp_road_edge, edge, &n->graph->edges) {
        for (size_t i = 0; i + 1 < edge->line.count; i++) {
            note_segment(&tiles, edge, &edge->line.items[i]);
        }
    }
    SP_EACH (const offshoot, old, &n->tiles.list) {
        const offshoot *now = find(&tiles, old->key);
        if (!now || sp_bounds_is_empty(&now->bounds)) {
            sp_world_delete_entity(world, old->entity);
        }
    }
    SP_EACH (offshoot, tile, &tiles.list) {
        if (!sp_bounds_is_empty(&tile->bounds)) {
            open_tile(world, tile, find(&n->tiles, tile->key));
        }
    }
    deinit_offshoots(&n->tiles);
    n->tiles = tiles;
}

static void renew_routes(sp_world *world, network *n)
{
    offshoots routes = {0};
    SP_EACH (const sp_road_edge, edge, &n->graph->edges) {
        find_or_add(&routes, edge->key)->hash = edge->hash;
    }
    SP_EACH (const offshoot, old, &n->routes.list) {
        offshoot *now = find(&routes, old->key);
        if (now && now->hash == old->hash) {
            now->entity = old->entity;
        } else {
            sp_world_delete_entity(world, old->entity);
        }
    }
    SP_EACH (const sp_road_edge, edge, &n->graph->edges) {
        offshoot *own = find(&routes, edge->key);
        if (!sp_world_is_alive(world, own->entity)) {
            own->entity = sp_routes_spawn(world, n->graph, edge);
        }
    }
    deinit_offshoots(&n->routes);
    n->routes = routes;
}

static void renew_grading(sp_world *world, const sp_road_graph *graph)
{
    sp_grading *grading = sp_resource_modify(world, &sp_grading_resource);
    grading->grades.count = 0;
    grading->revision++;
    SP_EACH (const sp_road_edge, edge, &graph->edges) {
        const sp_road_profile *profile = &edge->profile;
        double sidewalk = fmin(sp_road_sidewalk_width(profile, -1), sp_road_sidewalk_width(profile, 1));
        double paved = profile->is_bridge || edge->is_hidden ? 0 : sp_road_half_width(profile) + sidewalk;
        for (const sp_station *a = edge->line.items; a + 1 < edge->line.items + edge->line.count; a++) {
            sp_array_push(&grading->grades,
                          (sp_grade){a[0].point, a[1].point, sp_road_reach(profile), profile->is_bridge, paved});
        }
    }
}

static bool take_changes(const sp_world *world, network *n)
{
    const sp_road_settings *settings = sp_resource_get(world, &sp_road_settings_resource);
    bool changed = !n->graph || settings->traffic_keeps != n->traffic_keeps;
    n->traffic_keeps = settings->traffic_keeps;
    for (sp_entity entity; sp_changes_next(world, &sp_road_component, &n->roads, &entity);) {
        changed = true;
    }
    for (sp_entity entity; sp_changes_next(world, &sp_junction_component, &n->junctions, &entity);) {
        changed = true;
    }
    for (sp_entity entity; sp_changes_next(world, &sp_placement_component, &n->placements, &entity);) {
        changed = changed || sp_has(world, entity, &sp_road_component) || sp_has(world, entity, &sp_junction_component);
    }
    return changed;
}

void sp_roads_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    if (sp_count(world, &sp_road_component) == 0 && !sp_resource_get(world, &network_resource)) {
        return;
    }
    network *n = sp_resource_modify(world, &network_resource);
    if (take_changes(world, n)) {
        sp_road_graph_release(n->graph);
        n->graph = sp_road_graph_create(world);
        renew_tiles(world, n);
        renew_routes(world, n);
        renew_grading(world, n->graph);
    }
    sp_traffic_lights_update(world);
}

const sp_road_graph *sp_roads_graph(const sp_world *world)
{
    const network *n = sp_resource_get(world, &network_resource);
    return n && n->graph && n->graph->edges.count > 0 ? n->graph : NULL;
}

sp_entity sp_road_at(const sp_world *world, sp_vec3 point)
{
    const sp_road_graph *graph = sp_roads_graph(world);
    sp_nearest where = {0};
    const sp_road_edge *edge = graph ? sp_road_graph_nearest(graph, point, WIDEST_REACH, &where) : NULL;
    bool is_on_it = edge && where.distance <= sp_road_reach(&edge->profile) + SP_KERB_RADIUS;
    return is_on_it ? sp_node_find(world, edge->road) : SP_NO_ENTITY;
}
