/// One tick of the gangs' life round the player, and the parts that make it. Private to this folder.
#pragma once

#include "core/random.h"
#include "core/vec2.h"
#include "game/gang/gang.h"

typedef struct sp_turf {
    sp_world *world;
    sp_gangs *gangs;
    sp_entity player;
    sp_vec3 position; ///< The player's.
    const sp_tick *tick;
    sp_random random; ///< It follows from the tick, and so needs no saving.
} sp_turf;

// territory.c

/// NULL if there are no gangs.
const sp_gang *sp_gang_of_player(const sp_gangs *gangs);

/// `gang` may be NULL.
void sp_tile_give(sp_world *world, sp_hex hex, const sp_gang *gang);

// members.c

/// Brings out those who hang about and those who fight, and tells them whom to fight.
void sp_members_update(sp_turf *turf);

/// Lets those who came for a war go.
void sp_members_disband(sp_world *world);

// war.c

void sp_war_begin(sp_world *world, sp_war_stage stage, sp_hex hex, const sp_gang *rival);
void sp_war_update(sp_turf *turf);

/// Calls off a war that began before the active mission, or in an attempt that is over. No event tells of that, since
/// the next attempt would take it for its own defeat.
void sp_war_yield_to_mission(sp_world *world);

/// One of the wave has been killed.
void sp_war_count_kill(sp_gangs *gangs);
