// Roads and their routes, for scripts.
#include "road/network.h"

#include "core/vec2.h"
#include "ecs/query.h"
#include "road/way.h"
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

static void find_way(sp_call *call, const sp_way_request *request)
{
    const sp_road_graph *roads = sp_roads_graph(call->world);
    sp_line way = {0};
    if (sp_road_find_way(roads, request, &way) && way.count > 0) {
        sp_vec3 *points = sp_arena_alloc(call->arena, way.count * sizeof *points);
        for (size_t i = 0; i < way.count; i++) {
            points[i] = way.items[i].point;
        }
        call->out[0].points = (struct sp_point_span){points, way.count};
        call->out[1].number = sp_line_length(&way);
    }
    call->cost += way.count + (roads ? 10 * roads->edges.count : 0);
    sp_array_deinit(&way);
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

SP_FUNCTION(
    way, find_way(call, &(sp_way_request){in[0].vec3, in[1].vec3, sp_on_plan(in[2].vec3)}), .name = "Road.FindWay",
    .doc = "The shortest way along the roads' middles, against one-way streets too; no points if there is none. "
           "It would rather set off along `heading`.",
    .params = {{"from", SP_SLOT_VEC3}, {"to", SP_SLOT_VEC3}, {"heading", SP_SLOT_VEC3, .optional = true}},
    .results = {{"points", SP_SLOT_POINTS}, {"length", SP_SLOT_NUMBER}});

const sp_function *const sp_road_functions[] = {&road_at, &waypoints, &sidewalks, &nearest, &path, &way, NULL};
