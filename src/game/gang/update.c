// The player's standing with the gangs, and the order of their tick.
#include "game/gang/turf.h"

#include "core/hash.h"
#include "core/text.h"
#include "ecs/worlds.h"
#include "game/common/blip.h"
#include "game/common/faction.h"
#include "game/common/health.h"
#include "game/player/player.h"
#include "game/wanted/wanted.h"
#include "scene/node.h"
#include "scene/transform.h"

enum {
    TICKS_BETWEEN_ORDERS = 30,
};

static void earn(sp_gangs *gangs, double reputation)
{
    gangs->reputation = fmin(gangs->reputation + reputation, SP_MOST_REPUTATION);
}

static void take_news(const sp_turf *turf)
{
    sp_world *world = turf->world;
    sp_gangs *gangs = turf->gangs;
    sp_event_reader deaths = sp_events_read(world, &sp_died_event, turf->tick->events);
    for (const sp_harm *death; (death = sp_event_next(&deaths)) != NULL;) {
        sp_entity dead = sp_node_find(world, death->target);
        const sp_gang_member *member = sp_get(world, dead, &sp_gang_member_component);
        bool is_rival = sp_gang_is_rival(gangs, sp_gang_named(gangs, sp_faction_of(world, dead)));
        if (is_rival && member && member->is_at_war) {
            sp_war_count_kill(gangs);
        } else if (is_rival && gangs->war.wave == 0 && death->source == sp_node_id(world, turf->player)) {
            earn(gangs, gangs->kill_reputation);
        }
        if (member) {
            sp_remove(world, dead, &sp_blip_component);
        }
    }
    sp_event_reader crimes = sp_events_read(world, &sp_crime_event, turf->tick->events);
    for (const sp_crime *crime; gangs->war.wave == 0 && (crime = sp_event_next(&crimes)) != NULL;) {
        earn(gangs, crime->points * gangs->crime_reputation);
    }
}

/// So that a stray shot does not turn the player's own gang on them.
static void befriend_own_gang(const sp_turf *turf)
{
    const char *player = sp_faction_of(turf->world, turf->player);
    const char *gang = sp_gang_of_player(turf->gangs)->name;
    if (!sp_is_empty(player) && sp_faction_attitude(turf->world, player, gang) == SP_ATTITUDE_NEUTRAL) {
        sp_faction_set_attitude(turf->world, player, gang, SP_ATTITUDE_FRIEND);
    }
}

void sp_gangs_update(sp_world *world, const sp_tick *tick)
{
    sp_war_yield_to_mission(world);
    sp_entity player = sp_player_find(world);
    if (!sp_gang_of_player(sp_gangs_of(world)) || sp_world_is_interior(world) || sp_entity_is_null(player)) {
        return;
    }
    const sp_simulation *simulation = sp_simulation_of(world);
    sp_turf turf = {
        world,  sp_resource_modify(world, &sp_gangs_resource),
        player, sp_transform_world_position(world, player),
        tick,   sp_random_stream(sp_hash_mix((uint64_t)simulation->seed) + (uint64_t)simulation->tick, "gangs")};
    take_news(&turf);
    sp_war_update(&turf);
    if (simulation->tick % TICKS_BETWEEN_ORDERS == 0) {
        befriend_own_gang(&turf);
        sp_members_update(&turf);
    }
}
