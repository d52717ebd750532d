// A death or an arrest: some seconds without control, a fade, and a new start at the nearest RespawnPoint.
#include "game/downfall/downfall.h"

#include <sprawl/money.h>
#include <sprawl/vehicle.h>

#include "core/text.h"
#include "ecs/query.h"
#include "ecs/worlds.h"
#include "game/character/figure.h"
#include "game/common/combat.h"
#include "game/common/health.h"
#include "game/common/notices.h"
#include "game/common/seat.h"
#include "game/door/passage.h"
#include "game/player/player.h"
#include "game/ragdoll/ragdoll.h"
#include "game/weapon/weapon.h"
#include "scene/node.h"
#include "scene/transform.h"

#define FADE_SECONDS 1.4
#define BILL_SECONDS 4.0

static const sp_respawn_settings *settings_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_respawn_resource);
}

static const sp_penalty *penalty_of(const sp_world *world, bool is_arrest)
{
    return is_arrest ? &settings_of(world)->arrest : &settings_of(world)->death;
}

static void bring_down(sp_world *world, sp_entity player, bool is_arrest)
{
    if (!sp_has(world, player, &sp_player_component) || sp_has(world, player, &sp_down_component)) {
        return;
    }
    if (is_arrest) {
        sp_vehicle_leave(world, player);
    }
    sp_add(world, player, &sp_down_component, &(sp_down){is_arrest});
    sp_figure_act(world, player, is_arrest ? SP_ACT_SURRENDER : SP_ACT_DEATH);
    sp_notice_post(world, SP_NOTICE_TITLE, penalty_of(world, is_arrest)->title,
                   settings_of(world)->delay + FADE_SECONDS / 2);
    sp_event_emit(world, &sp_player_down_event, &(sp_downfall){sp_node_id(world, player), is_arrest});
}

/// From an interior, distances count from its way out. A point that is itself in another interior comes last.
static double distance_to(const sp_world *world, sp_entity player, const sp_world *there, sp_vec3 point)
{
    if (there == world) {
        return sp_vec3_distance(sp_transform_world_position(world, player), point);
    }
    return sp_world_is_interior(there) ? SP_WORLD_LIMIT
                                       : sp_vec3_distance(sp_passage_of(world)->way_out.position, point);
}

/// One of the wrong type will do if there is no other.
static sp_spot choose_spot(const sp_world *world, sp_entity player, bool is_arrest)
{
    sp_spot best = settings_of(world)->start;
    double least = INFINITY;
    SP_EACH_WORLD (there, world) {
        for (sp_query q = SP_QUERY(there, &sp_respawn_point_component); sp_query_next(&q);) {
            const sp_respawn_point *point = q.items[0];
            sp_spot spot = sp_spot_of(there, q.entity);
            bool is_wrong = point->kind == (is_arrest ? SP_RESPAWN_HOSPITAL : SP_RESPAWN_POLICE);
            double cost = distance_to(world, player, there, spot.position) + (is_wrong ? 8 * SP_WORLD_LIMIT : 0);
            if (point->enabled && cost < least) {
                best = spot;
                least = cost;
            }
        }
    }
    return best;
}

static bool set_off(sp_world *world, sp_entity player)
{
    sp_down *down = sp_modify(world, player, &sp_down_component);
    if (!down || down->is_leaving) {
        return false;
    }
    down->is_leaving = true;
    sp_passage_begin(world, choose_spot(world, player, down->is_arrest), FADE_SECONDS, SP_NO_ENTITY);
    return true;
}

/// Just before the move, so that no vehicle comes along.
static void put_on_feet(sp_world *world, sp_entity player)
{
    sp_remove(world, player, &sp_seated_component);
    sp_remove(world, player, &sp_ragdoll_component);
    sp_figure_act(world, player, SP_ACT_NONE);
    sp_health *health = sp_modify(world, player, &sp_health_component);
    if (health) {
        *health = (sp_health){health->max_health, health->max_health, 0, health->max_armor, .life = SP_LIFE_ALIVE};
    }
}

static void charge(sp_world *world, sp_entity player, bool is_arrest)
{
    const sp_penalty *penalty = penalty_of(world, is_arrest);
    if (penalty->loses_weapons) {
        bool has_own = sp_weapon_has(world, player, SP_CUSTOM_WEAPON);
        sp_weapon_remove(world, player, NULL);
        sp_weapon_give(world, player, has_own ? SP_CUSTOM_WEAPON : SP_FISTS, SP_ENDLESS_AMMO);
    }
    int paid = (int)fmin(penalty->fee, sp_money_get(world, player));
    if (paid > 0) {
        sp_money_add(world, player, -paid);
        char *bill = sp_format("%s: $%d", is_arrest ? "Fine" : "Hospital bill", paid);
        sp_notice_post(world, SP_NOTICE_MESSAGE, bill, BILL_SECONDS);
        free(bill);
    }
}

static void stand_again(sp_world *world, sp_entity player, bool is_arrest)
{
    sp_remove(world, player, &sp_down_component);
    sp_figure_act(world, player, SP_ACT_NONE);
    sp_notice_post(world, SP_NOTICE_TITLE, NULL, 0);
    sp_event_emit(world, &sp_respawned_event, &(sp_downfall){sp_node_id(world, player), is_arrest});
}

static void lie_low(sp_world *world, sp_entity player, sp_down *down, double dt)
{
    const sp_passage *passage = sp_passage_of(world);
    bool is_arrest = down->is_arrest;
    down->seconds += dt;
    if (down->is_leaving && passage->fade != SP_FADE_OUT) {
        put_on_feet(world, player);
        charge(world, player, is_arrest);
        stand_again(world, player, is_arrest);
    } else if (down->is_leaving && passage->darkness >= 1) {
        put_on_feet(world, player);
    } else if (!down->is_leaving && !is_arrest && !sp_is_dead(world, player)) { // A script has revived them.
        stand_again(world, player, false);
    } else if (settings_of(world)->is_automatic && down->seconds >= settings_of(world)->delay) {
        set_off(world, player);
    }
}

static void note_start(sp_world *world, sp_entity player)
{
    if (!settings_of(world)->has_start) {
        sp_respawn_settings *settings = sp_resource_modify(world, &sp_respawn_resource);
        settings->has_start = true;
        settings->start = sp_spot_of(world, player);
    }
}

void sp_downfall_update(sp_world *world, const sp_tick *tick)
{
    for (sp_query q = SP_QUERY(world, &sp_player_component); sp_query_next(&q);) {
        note_start(world, q.entity);
        sp_down *down = sp_modify(world, q.entity, &sp_down_component);
        if (down) {
            lie_low(world, q.entity, down, tick->dt);
        } else if (sp_is_dead(world, q.entity)) {
            bring_down(world, q.entity, false);
        }
    }
    sp_event_reader reader = sp_events_read(world, &sp_arrest_event, tick->events);
    for (const sp_downfall *arrest; (arrest = sp_event_next(&reader)) != NULL;) {
        sp_world *there = world;
        sp_entity player =
            arrest->player != 0 ? sp_node_find_anywhere(&there, arrest->player) : sp_passage_player(world);
        bring_down(there, player, true);
    }
}

SP_FUNCTION(now, out[0].boolean = set_off(call->world, in[0].entity), .name = "Respawn.Now",
            .doc = "Sends a player who is down on their way without further delay.",
            .params = {{"player", SP_SLOT_ENTITY}}, .results = {{"was_down", SP_SLOT_BOOL}}, .cost = 200);

const sp_function *const sp_respawn_functions[] = {&now, NULL};
