// The player's waypoint, and the way there by road.
#include "game/minimap/chart.h"

#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/heading.h"
#include "game/common/seat.h"
#include "game/mission/marker.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "road/network.h"
#include "road/way.h"
#include "scene/transform.h"

/// In metres.
#define ARRIVAL_DISTANCE 12.0
#define SHORTEST_ROUTE 25.0

#define FULL_HASTE_KMH 120.0

enum {
    TICKS_BETWEEN_ROUTES = 30,
};

/// It is only shown, and so is in no snapshot.
typedef struct route {
    sp_line line;
} route;

static void deinit_route(void *resource)
{
    sp_array_deinit(&((route *)resource)->line);
}

static const route no_route = {0};
static const sp_resource route_resource = {.type = {.size = sizeof(route), .defaults = &no_route},
                                           .deinit = deinit_route};

const sp_line *sp_minimap_route(const sp_world *world)
{
    return &((const route *)sp_resource_get(sp_worlds_exterior(world), &route_resource))->line;
}

/// The player's own waypoint, or else the nearest that a mission has set.
static bool find_goal(const sp_world *exterior, sp_vec3 from, sp_vec3 *goal)
{
    if (sp_minimap_get_waypoint(exterior, goal)) {
        return true;
    }
    sp_entity door = sp_marker_find_door(exterior);
    *goal = sp_transform_world_position(exterior, door);
    double least = sp_entity_is_null(door) ? INFINITY : sp_vec3_distance(*goal, from);
    for (sp_query q = SP_QUERY(exterior, &sp_blip_component); sp_query_next(&q);) {
        const sp_blip *blip = q.items[0];
        bool leads = blip->kind == SP_BLIP_WAYPOINT || sp_has(exterior, q.entity, &sp_marker_component);
        sp_vec3 position = leads ? sp_transform_world_position(exterior, q.entity) : from;
        if (leads && blip->is_visible && sp_vec3_distance(position, from) < least) {
            least = sp_vec3_distance(position, from);
            *goal = position;
        }
    }
    return isfinite(least) && least > SHORTEST_ROUTE;
}

static void find_route(sp_world *world)
{
    sp_world *exterior = sp_worlds_exterior(world);
    sp_line *line = &((route *)sp_resource_modify(exterior, &route_resource))->line;
    sp_way_request request = {sp_minimap_player_position(world)};
    sp_query drivers = SP_QUERY(exterior, &sp_player_component, &sp_seated_component);
    if (sp_query_next(&drivers)) {
        sp_pose pose = sp_transform_world_pose(exterior, sp_seat_vehicle_of(exterior, drivers.entity));
        request.heading = sp_on_plan(sp_heading_forward(sp_heading_of(pose.rotation)));
        request.obeys_one_ways = true;
    }
    line->count = 0;
    if (find_goal(exterior, request.from, &request.to) && !sp_road_find_way(sp_roads_graph(exterior), &request, line)) {
        request.obeys_one_ways = false; // A map may have cut the only lawful way off.
        sp_road_find_way(sp_roads_graph(exterior), &request, line);
    }
}

bool sp_minimap_set_waypoint(sp_world *world, sp_vec3 point)
{
    if (!(fabs(point.x) <= SP_WORLD_LIMIT && fabs(point.y) <= SP_WORLD_LIMIT && fabs(point.z) <= SP_WORLD_LIMIT)) {
        return false;
    }
    sp_minimap *minimap = sp_resource_modify(world, &sp_minimap_resource);
    minimap->has_waypoint = true;
    minimap->waypoint = point;
    find_route(world);
    sp_event_emit(sp_worlds_shown(world), &sp_waypoint_set_event, &(sp_waypoint_news){point});
    return true;
}

void sp_minimap_clear_waypoint(sp_world *world)
{
    ((sp_minimap *)sp_resource_modify(world, &sp_minimap_resource))->has_waypoint = false;
    find_route(world);
}

bool sp_minimap_get_waypoint(const sp_world *world, sp_vec3 *point)
{
    *point = sp_minimap_of(world)->waypoint;
    return sp_minimap_of(world)->has_waypoint;
}

static void follow_speed(sp_world *world, sp_entity player, double dt)
{
    const sp_vehicle *vehicle = sp_get(world, sp_seat_vehicle_of(world, player), &sp_vehicle_component);
    double wanted = vehicle ? fmin(fabs(vehicle->speed_kmh) / FULL_HASTE_KMH, 1) : 0;
    if (wanted != sp_minimap_of(world)->haste) {
        sp_minimap *minimap = sp_resource_modify(world, &sp_minimap_resource);
        minimap->haste = sp_approach(minimap->haste, wanted, dt / 3);
    }
}

void sp_minimap_update(sp_world *world, const sp_tick *tick)
{
    sp_entity player = sp_player_find(world);
    if (sp_entity_is_null(player) || sp_worlds_shown(world) != world) {
        return;
    }
    follow_speed(world, player, tick->dt);
    sp_vec3 waypoint;
    if (sp_minimap_get_waypoint(world, &waypoint) &&
        sp_vec2_distance(sp_on_plan(waypoint), sp_on_plan(sp_minimap_player_position(world))) < ARRIVAL_DISTANCE) {
        sp_minimap_clear_waypoint(world);
        sp_event_emit(world, &sp_waypoint_reached_event, &(sp_waypoint_news){waypoint});
    } else if (sp_simulation_of(world)->tick % TICKS_BETWEEN_ROUTES == 0) {
        find_route(world);
    }
}
