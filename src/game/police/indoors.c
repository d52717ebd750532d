// Following the player through a door, and coming out again.
#include "game/police/hunt.h"

#include "ecs/query.h"
#include "game/common/seat.h"
#include "game/door/passage.h"
#include "scene/interiors.h"

/// In metres.
#define SAME_DOORSTEP 2.0
#define DOOR_REACH 2.0

bool sp_hideout_is_open(const sp_world *exterior)
{
    const sp_passage *passage = sp_passage_of(exterior);
    if (passage->inside == 0 || sp_wanted_of(exterior)->hideout != passage->inside) {
        return false;
    }
    for (sp_query q = SP_QUERY(exterior, &sp_door_component); sp_query_next(&q);) {
        const sp_door *door = q.items[0];
        if (!door->locked && !door->is_refuge &&
            sp_vec3_distance(sp_spot_of(exterior, q.entity).position, passage->way_out.position) < SAME_DOORSTEP) {
            return true;
        }
    }
    return false;
}

bool sp_unit_find_door(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 *doorstep)
{
    const sp_world *world = hunt->world;
    bool is_inside = sp_world_is_interior(world);
    bool has_reason = is_inside ? sp_entity_is_null(hunt->quarry.entity) : hunt->quarry.is_behind_door;
    if (!has_reason || !unit->pursuit->is_dispatched || unit->role == SP_POLICE_GUARD) {
        return false;
    }
    *doorstep = is_inside ? sp_spot_of_entry(world, sp_worlds_exterior(world)).position
                          : sp_passage_of(world)->way_out.position;
    return true;
}

bool sp_unit_pass_door(const sp_hunt *hunt, const sp_unit *unit, sp_vec3 doorstep)
{
    sp_world *world = hunt->world;
    if (sp_vec3_distance(unit->pose.position, doorstep) > DOOR_REACH) {
        return false;
    }
    sp_spot beyond =
        sp_world_is_interior(world) ? sp_passage_of(world)->way_out : sp_spot_of_entry(sp_worlds_shown(world), world);
    unit->pursuit->vehicle = 0;
    return sp_passage_send(world, unit->entity, beyond, NULL);
}
