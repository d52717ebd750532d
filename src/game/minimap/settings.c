// The radar's settings, and what scripts may call.
#include "game/minimap/chart.h"

#include "core/text.h"
#include "scene/node.h"
#include "scene/transform.h"

static const sp_field minimap_fields[] = {
    SP_FIELD(sp_minimap, radius, "Radius", .doc = "Of the built-in radar, in the units of the UI.", SP_RANGE(20, 360)),
    SP_FIELD(sp_minimap, range, "Range", .doc = "From its middle to its rim.", .unit = "m", SP_RANGE(5, 1e4)),
    SP_FIELD(sp_minimap, zoom, "Zoom", .doc = "Divides the Range.", SP_RANGE(SP_LEAST_RADAR_ZOOM, SP_MOST_RADAR_ZOOM)),
    SP_FIELD(sp_minimap, speed_zoom, "SpeedZoom", .doc = "Multiplies the Range at 120 km/h.", SP_RANGE(1, 10)),
    SP_FIELD(sp_minimap, is_north_up, "NorthUp", .doc = "If false, the way that the camera looks is up."),
    SP_FIELD(sp_minimap, shows_zones, "ShowZones", .doc = "Their colours, and on the full map their names."),
    SP_FIELD(sp_minimap, shows_territories, "ShowTerritories", .doc = "The gangs' tiles."),
    SP_FIELD(sp_minimap, land, "LandColor", .doc = "Under all else."),
    SP_FIELD(sp_minimap, water, "WaterColor", .doc = "Of the water on a terrain."),
    SP_FIELD(sp_minimap, road, "RoadColor", .doc = "Of the streets."),
    SP_FIELD(sp_minimap, route, "RouteColor", .doc = "Of the way to the waypoint."),
    SP_FIELD(sp_minimap, has_waypoint, "HasWaypoint", .flags = SP_FIELD_STATE, .doc = "The player has set one."),
    SP_FIELD(sp_minimap, waypoint, "Waypoint", .flags = SP_FIELD_STATE, .doc = "Where.", .unit = "m",
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)),
    SP_FIELD(sp_minimap, haste, "Haste", .flags = SP_FIELD_STATE, .doc = "How much of SpeedZoom applies.",
             SP_RANGE(0, 1)),
};

static const sp_minimap minimap_defaults = {
    .radius = 100,
    .range = 130,
    .zoom = 1,
    .speed_zoom = 1.9,
    .shows_zones = true,
    .shows_territories = true,
    .land = {0.17, 0.21, 0.22, 0.94},
    .water = {0.2, 0.42, 0.6, 1},
    .road = {0.66, 0.70, 0.74, 1},
    .route = {0.85, 0.3, 0.95, 1},
};

const sp_resource sp_minimap_resource = {
    .type = SP_TYPE(sp_minimap, "minimap", minimap_fields, .defaults = &minimap_defaults,
                    .doc = "The look of the radar and of the full map."),
    .is_shared = true,
};

static const sp_field news_fields[] = {SP_FIELD(sp_waypoint_news, position, "Position", .doc = "Of the waypoint.")};

const sp_type sp_waypoint_set_event =
    SP_TYPE(sp_waypoint_news, "WaypointSet", news_fields, .doc = "The player or a script has set the waypoint.");
const sp_type sp_waypoint_reached_event = SP_TYPE(sp_waypoint_news, "WaypointReached", news_fields,
                                                  .doc = "The player has come to the waypoint, which is cleared.");

bool sp_minimap_set_zoom(sp_world *world, double zoom)
{
    bool is_valid = zoom >= SP_LEAST_RADAR_ZOOM && zoom <= SP_MOST_RADAR_ZOOM;
    if (is_valid) {
        ((sp_minimap *)sp_resource_modify(world, &sp_minimap_resource))->zoom = zoom;
    }
    return is_valid;
}

void sp_minimap_set_north_up(sp_world *world, bool is_north_up)
{
    ((sp_minimap *)sp_resource_modify(world, &sp_minimap_resource))->is_north_up = is_north_up;
}

static void set_zoom_checked(sp_call *call)
{
    if (!sp_minimap_set_zoom(call->world, call->in[0].number)) {
        sp_fail(call->err, SP_ERR_RANGE, "the zoom must be from %g to %g", SP_LEAST_RADAR_ZOOM, SP_MOST_RADAR_ZOOM);
    }
}

static void set_waypoint_checked(sp_call *call)
{
    if (!sp_minimap_set_waypoint(call->world, call->in[0].vec3)) {
        sp_fail(call->err, SP_ERR_RANGE, "the point must be within %g m of the origin", SP_WORLD_LIMIT);
    }
}

static struct sp_point_span list_route(sp_call *call)
{
    const sp_line *route = sp_minimap_route(call->world);
    sp_vec3 *points = sp_arena_alloc(call->arena, (route->count + 1) * sizeof *points);
    for (size_t i = 0; i < route->count; i++) {
        points[i] = route->items[i].point;
    }
    call->cost += route->count;
    return (struct sp_point_span){points, route->count};
}

static struct sp_entity_span list_marked(sp_call *call)
{
    const char *const *names = sp_blip_kind_names;
    size_t kind = 0;
    while (names[kind] && !sp_same_name(names[kind], call->in[0].text)) {
        kind++;
    }
    if (!names[kind]) {
        sp_fail(call->err, SP_ERR_RANGE, "\"%s\" is no type of Blip", call->in[0].text);
    }
    sp_marks marks = {0};
    sp_marks_gather(call->world, &marks);
    sp_entity *found = sp_arena_alloc(call->arena, (marks.count + 1) * sizeof *found);
    size_t count = 0;
    SP_EACH (const sp_mark, mark, &marks) {
        if ((size_t)mark->kind == kind && !sp_entity_is_null(mark->entity)) {
            found[count++] = mark->entity;
        }
    }
    sp_array_deinit(&marks);
    return (struct sp_entity_span){found, count};
}

SP_FUNCTION(set_waypoint, set_waypoint_checked(call), .name = "Minimap.SetWaypoint", .cost = 2000,
            .doc = "As the player does on the map.", .params = {{"position", SP_SLOT_VEC3}});

SP_FUNCTION(clear_waypoint, sp_minimap_clear_waypoint(call->world), .name = "Minimap.ClearWaypoint", .cost = 2000,
            .doc = "Takes it away.");

SP_FUNCTION(get_waypoint, out[0].boolean = sp_minimap_get_waypoint(call->world, &out[1].vec3),
            .name = "Minimap.GetWaypoint", .doc = "Whether there is one, and where.",
            .results = {{"exists", SP_SLOT_BOOL}, {"position", SP_SLOT_VEC3}});

SP_FUNCTION(get_route, out[0].points = list_route(call), .name = "Minimap.GetRoute",
            .doc = "The way that is drawn, along the middles of the roads. It is found twice a second.",
            .results = {{"points", SP_SLOT_POINTS}});

SP_FUNCTION(get_marked, out[0].entities = list_marked(call), .name = "Minimap.GetMarked", .cost = 2000,
            .doc = "The entities that have a blip of a type, such as \"ENEMY\", whether by a Blip or by themselves.",
            .params = {{"type", SP_SLOT_TEXT}}, .results = {{"entities", SP_SLOT_ENTITIES}});

SP_FUNCTION(set_zoom, set_zoom_checked(call), .name = "Minimap.SetZoom",
            .doc = "1 is the usual, and 2 shows half as far.", .params = {{"zoom", SP_SLOT_NUMBER}});

SP_FUNCTION(set_north_up, sp_minimap_set_north_up(call->world, in[0].boolean), .name = "Minimap.SetNorthUp",
            .doc = "If false, the way that the camera looks is up.", .params = {{"on", SP_SLOT_BOOL}});

const sp_function *const sp_minimap_functions[] = {&set_waypoint, &clear_waypoint, &get_waypoint, &get_route,
                                                   &get_marked,   &set_zoom,       &set_north_up, NULL};
