// What has a blip: all that asks for one, and near the player also enemies, friends and cars to take.
#include "game/minimap/chart.h"

#include <sprawl/npc.h>
#include <sprawl/weapon.h>

#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/boarding/boarding.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/mission/marker.h"
#include "game/npc/npc.h"
#include "game/player/player.h"
#include "game/traffic/traffic.h"
#include "game/vehicle/vehicle.h"
#include "scene/placement.h"
#include "scene/transform.h"

/// In metres.
#define PEOPLE_RANGE 80.0
#define VEHICLE_RANGE 45.0

static bool is_plain_and_near(const sp_world *world, sp_entity entity, sp_vec3 centre, double range)
{
    const sp_placement *placement = sp_get(world, entity, &sp_placement_component);
    return placement && !placement->hidden && sp_vec3_distance(placement->pose.position, centre) < range &&
           !sp_has(world, entity, &sp_blip_component);
}

static void add(const sp_world *world, sp_blip_kind kind, sp_entity entity, sp_marks *marks)
{
    sp_array_push(marks, (sp_mark){kind, entity, sp_transform_world_position(world, entity)});
}

static void gather_people(const sp_world *world, sp_entity player, sp_marks *marks)
{
    sp_vec3 centre = sp_transform_world_position(world, player);
    for (sp_query q = SP_QUERY(world, &sp_npc_component); sp_query_next(&q);) {
        if (!is_plain_and_near(world, q.entity, centre, PEOPLE_RANGE) || sp_is_dead(world, q.entity)) {
            continue;
        }
        const sp_npc *npc = q.items[0];
        bool attacks = npc->state == SP_NPC_CHASE && sp_entity_equal(sp_npc_get_target(world, q.entity), player);
        if (!attacks && sp_faction_are_friends(world, q.entity, player)) {
            add(world, SP_BLIP_FRIENDLY, q.entity, marks);
        } else if (attacks || npc->is_aggressive || sp_faction_are_enemies(world, q.entity, player)) {
            add(world, SP_BLIP_ENEMY, q.entity, marks);
        }
    }
}

/// Only for someone on foot, and only those that stand empty.
static void gather_vehicles(const sp_world *world, sp_entity player, sp_marks *marks)
{
    sp_vec3 centre = sp_transform_world_position(world, player);
    for (sp_query q = SP_QUERY(world, &sp_vehicle_interaction_component, &sp_vehicle_component); sp_query_next(&q);) {
        if (is_plain_and_near(world, q.entity, centre, VEHICLE_RANGE) && ((const sp_vehicle *)q.items[1])->damage < 1 &&
            !sp_has(world, q.entity, &sp_traffic_driver_component) &&
            sp_entity_is_null(sp_seat_occupant(world, q.entity, SP_DRIVER_SEAT))) {
            add(world, SP_BLIP_VEHICLE, q.entity, marks);
        }
    }
}

static void gather_blips(const sp_world *world, bool leading, sp_marks *marks)
{
    for (sp_query q = SP_QUERY(world, &sp_blip_component, &sp_placement_component); sp_query_next(&q);) {
        const sp_blip *blip = q.items[0];
        sp_mark mark = {blip->kind,  q.entity,    ((const sp_placement *)q.items[1])->pose.position,
                        blip->color, blip->label, sp_has(world, q.entity, &sp_marker_component)};
        if (blip->is_visible && sp_mark_leads(&mark) == leading && !sp_has(world, q.entity, &sp_player_component)) {
            sp_array_push(marks, mark);
        }
    }
}

void sp_marks_gather(const sp_world *world, sp_marks *marks)
{
    sp_entity player = sp_player_find(world);
    bool has_player = !sp_entity_is_null(player);
    if (has_player && !sp_has(world, player, &sp_seated_component)) {
        gather_vehicles(world, player, marks);
    }
    gather_blips(world, false, marks);
    if (has_player) {
        gather_people(world, player, marks);
    }
    gather_blips(world, true, marks);
    sp_entity door = sp_marker_find_door(world);
    if (!sp_entity_is_null(door)) {
        add(world, SP_BLIP_MISSION, door, marks);
    }
    if (sp_minimap_of(world)->has_waypoint && !sp_world_is_interior(world)) {
        sp_array_push(marks, (sp_mark){SP_BLIP_WAYPOINT, SP_NO_ENTITY, sp_minimap_of(world)->waypoint});
    }
}

bool sp_mark_leads(const sp_mark *mark)
{
    return mark->is_marker || mark->kind == SP_BLIP_MISSION || mark->kind == SP_BLIP_WAYPOINT;
}
