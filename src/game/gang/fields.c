#include "game/gang/gang.h"

#include "core/text.h"

#define MOST_STEPS 1e8

enum {
    MOST_GANGS = 64,
};

static const sp_field gang_fields[] = {
    SP_FIELD(sp_gang, name, "Name", .flags = SP_FIELD_MENDS, .doc = "Its members' Faction too."),
    SP_FIELD(sp_gang, color, "Color", .doc = "Of its tiles on the map, and of the material Top of its members."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_gang, model, "Model", .asset = SP_ASSET_MODEL,
                .doc = "Of its members. Empty for the kit's."),
    SP_FIELD(sp_gang, weapon, "Weapon", .doc = "What they carry. Empty for their fists."),
};

static const sp_gang gang_defaults = {.color = {0.75, 0.2, 0.2, 1}, .weapon = (char *)"Pistol"};
static const sp_type gang_type = SP_TYPE(sp_gang, "Gang", gang_fields, .defaults = &gang_defaults, .doc = "One gang.");
static const sp_field gang_item = SP_STRUCT_ITEM(sp_gang, &gang_type);

static const sp_field tile_fields[] = {
    SP_FIELD(sp_gang_tile, hex.q, "Q", .doc = "Its column, along +X.", SP_RANGE(-MOST_STEPS, MOST_STEPS)),
    SP_FIELD(sp_gang_tile, hex.r, "R", .doc = "Its row, towards +Z.", SP_RANGE(-MOST_STEPS, MOST_STEPS)),
    SP_FIELD(sp_gang_tile, owner, "Owner", .doc = "A gang's name."),
};

static const sp_type tile_type = SP_TYPE(sp_gang_tile, "GangTile", tile_fields, .doc = "A hexagon that a gang holds.");
static const sp_field tile_item = SP_STRUCT_ITEM(sp_gang_tile, &tile_type);

static const char *const stage_names[] = {"NONE", "RAID", "LULL", "WAVE", NULL};

#define TIME .unit = "s", SP_RANGE(0, 1e12)

static const sp_field war_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_war, stage, "Stage", .names = stage_names,
                .doc = "A RAID waits for the player to come, and a LULL comes before each WAVE."),
    SP_FIELD(sp_war, hex.q, "Q", .doc = "Of the tile.", SP_RANGE(-MOST_STEPS, MOST_STEPS)),
    SP_FIELD(sp_war, hex.r, "R", .doc = "Of the tile.", SP_RANGE(-MOST_STEPS, MOST_STEPS)),
    SP_FIELD(sp_war, rival, "Rival", .doc = "The other side."),
    SP_FIELD(sp_war, wave, "Wave", .doc = "From 1.", SP_RANGE(0, 100)),
    SP_FIELD(sp_war, waves, "Waves", .doc = "How many there will be.", SP_RANGE(0, 100)),
    SP_FIELD(sp_war, left, "Left", .doc = "Of this wave.", SP_RANGE(0, 1000)),
    SP_FIELD(sp_war, seconds, "Time", TIME, .doc = "In this stage."),
    SP_FIELD(sp_war, away_seconds, "AwayTime", TIME, .doc = "For which the player has kept away."),
    SP_FIELD(sp_war, is_for_mission, "ForMission", .doc = "It began during a mission, and ends with that attempt."),
};

static const sp_type war_type = SP_TYPE(sp_war, "GangWar", war_fields, .doc = "A fight for one tile.");

static const sp_field gangs_fields[] = {
    SP_LIST_FIELD(sp_gangs, gangs, "Gangs", .item = &gang_item, .max_count = MOST_GANGS,
                  .doc = "Each with its own name."),
    SP_FIELD(sp_gangs, player_gang, "PlayerGang", .doc = "The player's. The others are rivals. Empty for the first."),
    SP_FIELD(sp_gangs, tile_size, "TileSize", .doc = "From a tile's middle to its corners.", .unit = "m",
             SP_RANGE(10, 1e4)),
    SP_LIST_FIELD(sp_gangs, tiles, "Tiles", .item = &tile_item, .max_count = SP_MOST_GANG_TILES,
                  .doc = "Those that someone holds. The first for a place counts."),
    SP_FIELD(sp_gangs, members, "Members", .doc = "How many hang about near the player in peace.", SP_RANGE(0, 100)),
    SP_FIELD(sp_gangs, reinforcements, "Reinforcements", SP_RANGE(0, 20),
             .doc = "How many friends join a war, if the player's gang holds any tile."),
    SP_FIELD(sp_gangs, war_reputation, "WarReputation", SP_RANGE(0, SP_MOST_REPUTATION),
             .doc = "With this much, walking on a rival's tile starts a war, which spends it."),
    SP_FIELD(sp_gangs, kill_reputation, "KillReputation", .doc = "For each rival that the player kills in peace.",
             SP_RANGE(0, SP_MOST_REPUTATION)),
    SP_FIELD(sp_gangs, crime_reputation, "CrimeReputation",
             .doc = "For each point of the wanted level that a crime earns.", SP_RANGE(0, SP_MOST_REPUTATION)),
    SP_FIELD(sp_gangs, waves, "Waves", .doc = "In a war for a rival's tile. A raid has one.", SP_RANGE(1, 100)),
    SP_FIELD(sp_gangs, wave_size, "WaveSize", .doc = "Of the first. Each has one more.", SP_RANGE(1, 50)),
    SP_FIELD(sp_gangs, reward, "Reward", .doc = "Money for a war that is won.", SP_RANGE(0, 1e9)),
    SP_FIELD(sp_gangs, raid_interval, "RaidInterval", TIME,
             .doc = "Of peace, after which a rival raids a tile of the player's next to its own. 0 for never."),
    SP_FIELD(sp_gangs, raid_seconds, "RaidTime", TIME, .doc = "How long the player has to get there."),
    SP_FIELD(sp_gangs, reputation, "Reputation", .flags = SP_FIELD_STATE, .doc = "The player's.",
             SP_RANGE(0, SP_MOST_REPUTATION)),
    SP_FIELD(sp_gangs, trespass_seconds, "TrespassTime", .flags = SP_FIELD_STATE, TIME,
             .doc = "For which the player has been on foot on rivals' tiles."),
    SP_FIELD(sp_gangs, peace_seconds, "PeaceTime", .flags = SP_FIELD_STATE, TIME, .doc = "Since the last war."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_gangs, war, "War", .type = &war_type, .flags = SP_FIELD_STATE,
                .doc = "The one that is on."),
};

static bool validate(const void *object, sp_error *err)
{
    const sp_gangs *gangs = object;
    for (size_t i = 0; i < gangs->gangs.count; i++) {
        const sp_gang *gang = &gangs->gangs.items[i];
        if (sp_gang_named(gangs, gang->name) != gang) {
            return sp_fail(err, SP_ERR_RANGE, "Gangs[%zu] needs a Name that no other has", i);
        }
    }
    if (!sp_is_empty(gangs->player_gang) && !sp_gang_named(gangs, gangs->player_gang)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "PlayerGang is \"%s\", which is not among the Gangs", gangs->player_gang);
    }
    for (size_t i = 0; i < gangs->tiles.count; i++) {
        const char *owner = gangs->tiles.items[i].owner;
        if (!sp_is_empty(owner) && !sp_gang_named(gangs, owner)) {
            return sp_fail(err, SP_ERR_NOT_FOUND, "Tiles[%zu].Owner is \"%s\", which is not among the Gangs", i, owner);
        }
    }
    return true;
}

static const sp_gangs gangs_defaults = {
    .tile_size = 70,
    .members = 6,
    .reinforcements = 2,
    .war_reputation = 30,
    .kill_reputation = 10,
    .crime_reputation = 0.1,
    .waves = 3,
    .wave_size = 3,
    .reward = 500,
    .raid_interval = 900,
    .raid_seconds = 180,
};

const sp_resource sp_gangs_resource = {
    .type = SP_TYPE(sp_gangs, "gangs", gangs_fields, .defaults = &gangs_defaults, .validate = validate,
                    .doc = "Gangs, and the hexagons of the map that they hold."),
    .is_shared = true,
};

static const sp_field member_fields[] = {
    SP_FIELD(sp_gang_member, is_at_war, "IsAtWar", .doc = "It has come for the war that is on."),
};

const sp_component sp_gang_member_component = {
    .type = SP_TYPE(sp_gang_member, "GangMember", member_fields,
                    .doc = "One whom a gang's territory has brought out. Its Faction is its gang."),
};

#define WAR_NEWS                                                                                                       \
    SP_FIELD(sp_war_news, rival, "Rival", .doc = "The other side."),                                                   \
        SP_FIELD(sp_war_news, position, "Position", .doc = "The middle of the tile."),                                 \
        SP_FIELD(sp_war_news, wave, "Wave", .doc = "From 1.")

static const sp_field wave_fields[] = {WAR_NEWS};
static const sp_field ending_fields[] = {WAR_NEWS, SP_FIELD(sp_war_news, is_won, "Won", .doc = "By the player.")};

const sp_type sp_gang_wave_event = SP_TYPE(sp_war_news, "GangWave", wave_fields, .doc = "A wave of a war has begun.");
const sp_type sp_gang_war_ended_event =
    SP_TYPE(sp_war_news, "GangWarEnded", ending_fields, .doc = "A war or a raid is over.");

static const sp_field change_fields[] = {
    SP_FIELD(sp_tile_change, owner, "Owner", .doc = "Now; empty for nobody."),
    SP_FIELD(sp_tile_change, previous, "Previous", .doc = "Before."),
    SP_FIELD(sp_tile_change, position, "Position", .doc = "The middle of the tile."),
};

const sp_type sp_territory_changed_event =
    SP_TYPE(sp_tile_change, "TerritoryChanged", change_fields, .doc = "A tile has changed sides.");
