// Roads and their routes, for scripts and for debugging.
#include "road/network.h"

#include "ecs/query.h"
#include "road/waypoint.h"
#include "scene/node.h"
#include "scene/transform.h"

static sp_entity nearest_waypoint(sp_call *call, sp_vec3 position)
{
    sp_entity found = SP_NO_ENTITY;
    double least = INFINITY;
    for (sp_query q = SP_QUERY(call->world, &sp_waypoint_component); sp_query_next(&q); call->cost++) {
        double distance = sp_vec3_distance(sp_transform_world_position(call->world, q.entity), position);
        if (distance < least) {
            least = distance;
            found = q.entity;
        }
    }
    return found;
}

static struct sp_entity_span made_by(sp_call *call, sp_entity road, const sp_component *component, size_t offset)
{
    sp_entity *found = sp_arena_alloc(call->arena, sp_count(call->world, component) * sizeof *found);
    size_t count = 0;
    for (sp_query q = SP_QUERY(call->world, component); sp_query_next(&q); call->cost++) {
        if (*(const sp_id *)((const char *)q.items[0] + offset) == sp_node_id(call->world, road)) {
            found[count++] = q.entity;
        }
    }
    return (struct sp_entity_span){found, count};
}

static sp_value path_between(sp_call *call, sp_entity from, sp_entity to)
{
    sp_value points = SP_EMPTY_LIST;
    sp_line path = {0};
    sp_waypoint_path(call->world, from, to, &path);
    SP_EACH (const sp_station, station, &path) {
        sp_value_append(call->arena, &points, NULL, sp_value_vec3(call->arena, station->point));
    }
    call->cost += path.count;
    sp_array_deinit(&path);
    return points;
}

SP_FUNCTION(road_at, out[0].entity = sp_road_at(call->world, in[0].vec3), .name = "Road.At", .cost = 100,
            .doc = "The road that a point is on; its tag is the street's name.", .params = {{"position", SP_SLOT_VEC3}},
            .results = {{"road", SP_SLOT_ENTITY, .optional = true}});

SP_FUNCTION(waypoints,
            out[0].entities = made_by(call, in[0].entity, &sp_waypoint_component, offsetof(sp_waypoint, road)),
            .name = "Road.GetWaypoints", .doc = "The waypoints that a road has made. Entity.Query leaves them out.",
            .params = {{"road", SP_SLOT_ENTITY}}, .results = {{"waypoints", SP_SLOT_ENTITIES}});

SP_FUNCTION(sidewalks,
            out[0].entities = made_by(call, in[0].entity, &sp_sidewalk_component, offsetof(sp_sidewalk, road)),
            .name = "Road.GetSidewalks",
            .doc = "The same for its sidewalks: one entity from each junction to the next.",
            .params = {{"road", SP_SLOT_ENTITY}}, .results = {{"sidewalks", SP_SLOT_ENTITIES}});

SP_FUNCTION(nearest, out[0].entity = nearest_waypoint(call, in[0].vec3), .name = "Road.NearestWaypoint",
            .doc = "Whether a road made it or you did.", .params = {{"position", SP_SLOT_VEC3}},
            .results = {{"waypoint", SP_SLOT_ENTITY, .optional = true}});

SP_FUNCTION(path, out[0].value = path_between(call, in[0].entity, in[1].entity), .name = "Road.GetPath",
            .doc = "The way from a waypoint to one of its next, as a list of {x, y, z}.",
            .params = {{"from", SP_SLOT_ENTITY}, {"to", SP_SLOT_ENTITY}}, .results = {{"points", SP_SLOT_VALUE}});

const sp_function *const sp_road_functions[] = {&road_at, &waypoints, &sidewalks, &nearest, &path, NULL};

static void add_line(sp_debug_lines *lines, const sp_line *line, sp_color color)
{
    const sp_vec3 lift = {0, 0.2, 0};
    for (size_t i = 1; i < line->count; i++) {
        sp_debug_add_line(lines, sp_vec3_add(line->items[i - 1].point, lift), sp_vec3_add(line->items[i].point, lift),
                          color);
    }
}

static void add_waypoint(const sp_world *world, sp_entity entity, const sp_waypoint *waypoint, sp_debug_lines *lines)
{
    static const sp_color colors[] = {{0.2, 0.9, 0.4, 1}, {1, 0.7, 0.1, 1}, {1, 0.2, 0.2, 1}};
    sp_light_color light = waypoint->is_intersection ? SP_LIGHT_AMBER : SP_LIGHT_GREEN;
    if (waypoint->has_traffic_light) {
        light = sp_light_color_at(world, waypoint->light_cycle_seconds, waypoint->light_phase);
    }
    sp_debug_add_cross(lines, sp_transform_world_position(world, entity), 0.5, colors[light]);
    SP_EACH (const sp_id, id, &waypoint->next) {
        sp_line way = {0};
        if (!sp_entity_is_null(sp_node_find(world, *id))) {
            sp_waypoint_path(world, entity, sp_node_find(world, *id), &way);
        }
        add_line(lines, &way, colors[light]);
        sp_array_deinit(&way);
    }
}

void sp_routes_debug_lines(const sp_world *world, sp_vec3 centre, double reach, sp_debug_lines *lines)
{
    for (sp_query q = SP_QUERY(world, &sp_waypoint_component); sp_query_next(&q);) {
        if (sp_vec3_distance(sp_transform_world_position(world, q.entity), centre) < reach) {
            add_waypoint(world, q.entity, q.items[0], lines);
        }
    }
    for (sp_query q = SP_QUERY(world, &sp_sidewalk_component); sp_query_next(&q);) {
        sp_pose pose = sp_transform_world_pose(world, q.entity);
        SP_EACH (const sp_sidewalk_segment, segment, &((const sp_sidewalk *)q.items[0])->segments) {
            sp_line way = {0};
            SP_EACH (const sp_vec3, point, &segment->points) {
                sp_line_add(&way, sp_pose_apply(&pose, *point));
            }
            if (way.count > 1 && sp_line_nearest(&way, sp_on_plan(centre)).distance < reach) {
                add_line(lines, &way, segment->is_crossing ? (sp_color){0.8, 0.5, 1, 1} : (sp_color){0.3, 0.6, 1, 1});
            }
            sp_array_deinit(&way);
        }
    }
}
