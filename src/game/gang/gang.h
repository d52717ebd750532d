/// Gangs: who holds which hexagon of the map, their members on its streets, and wars for it (docs/zones.md).
#pragma once

#include <sprawl/zone.h>

#include "ecs/function.h"
#include "ecs/schedule.h"
#include "model/region/hex.h"

#define SP_MOST_REPUTATION 1e9

enum {
    SP_MOST_GANG_TILES = 10000,
};

typedef struct sp_gang {
    char *name;
    sp_color color;
    char *model, *weapon;
} sp_gang;

typedef struct sp_gang_tile {
    sp_hex hex;
    char *owner;
} sp_gang_tile;

typedef enum sp_war_stage {
    SP_WAR_NONE,
    SP_WAR_RAID, ///< Rivals are on one of the player's tiles, and the player has not come yet.
    SP_WAR_LULL, ///< Before a wave.
    SP_WAR_WAVE,
} sp_war_stage;

typedef struct sp_war {
    sp_war_stage stage;
    sp_hex hex;
    char *rival;
    int wave, waves;
    int left;       ///< Of this wave, still to be killed.
    double seconds; ///< In this stage.
    double away_seconds;
    bool is_for_mission;
} sp_war;

typedef struct sp_gangs {
    SP_ARRAY(sp_gang) gangs;
    char *player_gang;
    double tile_size;
    SP_ARRAY(sp_gang_tile) tiles;
    int members, reinforcements;
    double war_reputation, kill_reputation, crime_reputation;
    int waves, wave_size, reward;
    double raid_interval, raid_seconds;

    double reputation, trespass_seconds, peace_seconds;
    sp_war war;
} sp_gangs;

/// The "gangs" section of a scene. All of a game's worlds share it.
extern const sp_resource sp_gangs_resource;

static inline const sp_gangs *sp_gangs_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_gangs_resource);
}

/// Both are NULL if there is none.
const sp_gang *sp_gang_named(const sp_gangs *gangs, const char *name);
const sp_gang *sp_gang_holding(const sp_gangs *gangs, sp_hex hex);

/// False for NULL.
bool sp_gang_is_rival(const sp_gangs *gangs, const sp_gang *gang);

typedef struct sp_gang_member {
    bool is_at_war;
} sp_gang_member;

/// On those whom a territory has brought out. Their Faction is their gang.
extern const sp_component sp_gang_member_component;

typedef struct sp_war_news {
    char *rival;
    sp_vec3 position;
    int wave;
    bool is_won;
} sp_war_news;

/// Both are an sp_war_news.
extern const sp_type sp_gang_wave_event;
extern const sp_type sp_gang_war_ended_event;

typedef struct sp_tile_change {
    char *owner, *previous;
    sp_vec3 position;
} sp_tile_change;

extern const sp_type sp_territory_changed_event;

/// A system, after the wanted level and before NPCs act.
void sp_gangs_update(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_gang_functions[];
