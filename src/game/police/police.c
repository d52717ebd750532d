// Who the quarry is, and whose turn it is to act.
#include "game/police/hunt.h"

#include <sprawl/control.h>

#include "core/hash.h"
#include "ecs/fields.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/common/blip.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/common/seat.h"
#include "game/npc/npc.h"
#include "game/player/player.h"
#include "game/vehicle/vehicle.h"
#include "physics/physics.h"
#include "scene/transform.h"

/// For how long after the player's last violence even the lowest tiers shoot.
#define WARY_SECONDS 10.0

static sp_quarry find_quarry(const sp_world *world, const sp_wanted *wanted)
{
    sp_entity player = sp_player_find(world);
    if (sp_entity_is_null(player)) {
        bool is_behind_door = !sp_world_is_interior(world) && sp_hideout_is_open(world);
        return (sp_quarry){.position = wanted->last_seen, .is_behind_door = is_behind_door};
    }
    sp_quarry quarry = {player, sp_seat_vehicle_of(world, player), sp_transform_world_position(world, player)};
    sp_motion motion;
    if (sp_physics_motion(world, sp_entity_is_null(quarry.vehicle) ? quarry.entity : quarry.vehicle, &motion)) {
        quarry.velocity = motion.velocity;
        quarry.speed = sp_vec2_length(sp_on_plan(motion.velocity));
    }
    quarry.is_seen = sp_wanted_is_seen(wanted);
    quarry.is_fair_game = wanted->stars > 0 && !sp_is_dead(world, quarry.entity) &&
                          !sp_has(world, quarry.entity, &sp_down_component) && !sp_control_is_locked(world);
    quarry.may_be_shot =
        quarry.is_fair_game && (sp_wanted_tier_of(world)->shoots || wanted->peaceful_seconds < WARY_SECONDS);
    return quarry;
}

static bool flies(sp_police_role role)
{
    return role == SP_POLICE_HELICOPTER || role == SP_POLICE_JET;
}

/// Its crew may be on foot, and come back.
static bool is_abandoned(const sp_hunt *hunt, const sp_unit *unit)
{
    for (sp_query q = SP_QUERY(hunt->world, &sp_pursuit_component); sp_query_next(&q);) {
        if (((const sp_pursuit *)q.items[0])->vehicle == unit->id && !sp_is_dead(hunt->world, q.entity)) {
            return false;
        }
    }
    return true;
}

static bool is_spent(const sp_hunt *hunt, const sp_unit *unit)
{
    const sp_vehicle *vehicle = sp_get(hunt->world, unit->entity, &sp_vehicle_component);
    if (!vehicle) {
        return sp_is_dead(hunt->world, unit->entity);
    }
    bool needs_crew = unit->pursuit->is_dispatched && unit->role != SP_POLICE_ROADBLOCK;
    return vehicle->damage >= 1 || vehicle->is_flipped || (needs_crew && is_abandoned(hunt, unit)) ||
           sp_entity_equal(unit->entity, hunt->quarry.vehicle);
}

static void show_on_radar(sp_world *world, const sp_unit *unit)
{
    bool shows = unit->pursuit->is_on_duty && !sp_has(world, unit->entity, &sp_seated_component);
    const sp_blip *blip = sp_get(world, unit->entity, &sp_blip_component);
    if (!blip && shows) {
        sp_component_imply(world, unit->entity, &sp_blip_component, &(sp_blip){SP_BLIP_ENEMY, true});
    } else if (blip && blip->is_visible != shows && sp_component_is_implied(world, unit->entity, &sp_blip_component)) {
        ((sp_blip *)sp_modify(world, unit->entity, &sp_blip_component))->is_visible = shows;
    }
}

static void act(sp_hunt *hunt, const sp_unit *unit)
{
    if (sp_has(hunt->world, unit->entity, &sp_npc_component)) {
        sp_officer_act(hunt, unit);
    } else if (sp_has(hunt->world, unit->entity, &sp_vehicle_component)) {
        sp_cruiser_act(hunt, unit);
    } else if (unit->role == SP_POLICE_HELICOPTER) {
        sp_helicopter_act(hunt, unit);
    } else if (unit->role == SP_POLICE_JET) {
        sp_jet_act(hunt, unit);
    }
}

static void update_unit(sp_hunt *hunt, sp_entity entity)
{
    sp_unit unit = sp_unit_of(hunt, entity);
    sp_pursuit *pursuit = unit.pursuit;
    bool was_working = pursuit->spent_seconds == 0;
    bool works = !is_spent(hunt, &unit);
    pursuit->spent_seconds = works ? 0 : fmin(pursuit->spent_seconds + hunt->dt, SP_LONGEST_PURSUIT);
    pursuit->gun_seconds = fmax(pursuit->gun_seconds - hunt->dt, 0);
    bool was_on_duty = pursuit->is_on_duty;
    pursuit->is_on_duty = works && hunt->wanted->stars > 0 && !pursuit->is_recalled;
    show_on_radar(hunt->world, &unit);
    if (unit.role == SP_POLICE_TANK) {
        sp_turret_act(hunt, &unit);
    }
    if (flies(unit.role) && !works) {
        sp_flight_crash(hunt, &unit);
    } else if (pursuit->is_on_duty || was_on_duty || (works && flies(unit.role)) || works != was_working) {
        act(hunt, &unit);
    }
}

void sp_police_update(sp_world *world, const sp_tick *tick)
{
    const sp_wanted *wanted = sp_wanted_of(world);
    if (wanted->stars == 0 && sp_count(world, &sp_police_component) == 0) {
        return;
    }
    const sp_simulation *simulation = sp_simulation_of(world);
    sp_hunt hunt = {world, wanted, find_quarry(world, wanted), tick->dt, simulation->tick};
    hunt.random = sp_random_stream(sp_hash_mix((uint64_t)simulation->seed) + (uint64_t)hunt.tick, "police");

    sp_entities units = {0};
    sp_node_list_with(world, (const sp_component *const[]){&sp_police_component, NULL}, &units);
    SP_EACH (const sp_entity, entity, &units) {
        if (!sp_has(world, *entity, &sp_pursuit_component)) {
            sp_component_imply(world, *entity, &sp_pursuit_component, NULL);
        }
    }
    SP_EACH (const sp_entity, entity, &units) {
        if (sp_has(world, *entity, &sp_police_component)) {
            update_unit(&hunt, *entity);
        }
    }
    sp_array_deinit(&units);
    sp_dispatch_update(&hunt, tick);
}
