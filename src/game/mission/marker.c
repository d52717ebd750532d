#include "game/mission/marker.h"

#include "ecs/query.h"
#include "game/common/blip.h"
#include "game/mission/beacon.h"
#include "game/mission/mission.h"
#include "scene/node.h"
#include "scene/transform.h"

#define DOOR_RING_RADIUS 1.0

static const sp_field marker_fields[] = {
    SP_FIELD(sp_marker, follows, "Follows", .flags = SP_FIELD_LOOSE,
             .doc = "An entity to stay with. While that is away, a ring waits where it was, and an arrow hides."),
    SP_FIELD(sp_marker, radius, "Radius", .unit = "m", SP_RANGE(0, 1000),
             .doc = "Of a ring on the ground; 0 for an arrow overhead."),
    SP_FIELD(sp_marker, height, "Height", .unit = "m", SP_RANGE(0, 1000), .doc = "How far up the arrow's tip is."),
    SP_FIELD(sp_marker, color, "Color", .doc = "What it glows in."),
};

static const sp_marker marker_defaults = {.radius = 2, .height = 2.1, .color = SP_MISSION_YELLOW};

const sp_component sp_marker_component = {
    .type = SP_TYPE(sp_marker, "Marker", marker_fields, .defaults = &marker_defaults,
                    .doc = "Shows the player a place or a target, in the world and on the radar."),
    .needs = (const sp_need[]){{&sp_blip_component, NULL}, {0}},
};

/// Returns whether the marker shows. A place may only be in a cell that is away.
static bool follow(sp_world *world, sp_entity entity, const sp_marker *marker)
{
    sp_entity followed = sp_node_find(world, marker->follows);
    bool is_there = !sp_entity_is_null(followed);
    if (is_there) {
        sp_transform_set_world_position(world, entity, sp_transform_world_position(world, followed));
    }
    sp_blip *blip = sp_modify(world, entity, &sp_blip_component);
    if (blip && marker->radius == 0) {
        blip->is_visible = is_there;
    }
    return is_there || marker->radius > 0;
}

static bool has_goal(const sp_world *world)
{
    for (sp_query q = SP_QUERY(world, &sp_marker_component, &sp_mission_owned_component, &sp_blip_component);
         sp_query_next(&q);) {
        if (((const sp_blip *)q.items[2])->is_visible) {
            return true;
        }
    }
    return false;
}

static sp_entity find_door_to(const sp_world *world, const sp_world *destination)
{
    for (sp_query q = SP_QUERY(world, &sp_door_component); sp_query_next(&q);) {
        if (sp_door_destination(world, q.items[0], NULL) == destination) {
            return q.entity;
        }
    }
    return SP_NO_ENTITY;
}

sp_entity sp_marker_find_door(const sp_world *world)
{
    if (!sp_mission_get_active(world) || has_goal(world)) {
        return SP_NO_ENTITY;
    }
    SP_EACH_WORLD (other, world) {
        if (has_goal(other)) {
            sp_entity door = find_door_to(world, other);
            bool goes_round = sp_entity_is_null(door) && sp_world_is_interior(world);
            return goes_round ? find_door_to(world, sp_worlds_exterior(world)) : door;
        }
    }
    return SP_NO_ENTITY;
}

static void show_door(sp_world *world)
{
    sp_entity door = world == sp_worlds_shown(world) ? sp_marker_find_door(world) : SP_NO_ENTITY;
    if (!sp_entity_is_null(door)) {
        sp_beacon ring = {sp_transform_world_position(world, door), DOOR_RING_RADIUS, SP_MISSION_YELLOW};
        sp_beacon_show(world, sp_node_id(world, door), "way", &ring);
    }
}

void sp_markers_update(sp_world *world, const sp_tick *tick)
{
    (void)tick;
    show_door(world);
    for (sp_query q = SP_QUERY(world, &sp_marker_component); sp_query_next(&q);) {
        const sp_marker *marker = q.items[0];
        if (marker->follows == 0 || follow(world, q.entity, marker)) {
            sp_beacon beacon = {sp_transform_world_position(world, q.entity), marker->radius, marker->color};
            beacon.position.y += marker->radius > 0 ? 0 : marker->height;
            sp_beacon_show(world, sp_node_id(world, q.entity), "marker", &beacon);
        }
    }
}
