#include "game/downfall/downfall.h"

#include <sprawl/money.h>

#include "scene/transform.h"

static const char *const kind_names[] = {"HOSPITAL", "POLICE", "ANY", NULL};

static const sp_field point_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_respawn_point, kind, "Type", .names = kind_names,
                .doc = "A HOSPITAL is for after a death, and POLICE for after an arrest."),
    SP_FIELD(sp_respawn_point, enabled, "Enabled", .doc = "If false, nobody is sent here."),
};

static const sp_respawn_point point_defaults = {.enabled = true};

const sp_component sp_respawn_point_component = {
    .type = SP_TYPE(sp_respawn_point, "RespawnPoint", point_fields, .defaults = &point_defaults,
                    .doc = "Where a player comes back, facing the way that the entity does."),
};

static const sp_field penalty_fields[] = {
    SP_FIELD(sp_penalty, title, "Title", .flags = SP_FIELD_MENDS, .doc = "Shown large, until the player respawns."),
    SP_FIELD(sp_penalty, fee, "Fee", SP_RANGE(0, SP_MOST_MONEY), .doc = "Taken as far as the player has it."),
    SP_FIELD(sp_penalty, loses_weapons, "LosesWeapons", .doc = "All but the one named Custom are taken."),
};

static const sp_type penalty_type = SP_TYPE(sp_penalty, "Penalty", penalty_fields, .doc = "What a downfall costs.");

static const sp_field settings_fields[] = {
    SP_FIELD(sp_respawn_settings, is_automatic, "Automatic", .doc = "If false, a player stays down until Respawn.Now."),
    SP_FIELD(sp_respawn_settings, delay, "Delay", .unit = "s", SP_RANGE(0, 1e4),
             .doc = "How long a player is down before the picture fades."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_respawn_settings, death, "Death", .type = &penalty_type, .doc = "For dying."),
    SP_FIELD_AS(SP_KIND_STRUCT, sp_respawn_settings, arrest, "Arrest", .type = &penalty_type, .doc = "For an arrest."),
    SP_FIELD(sp_respawn_settings, has_start, "HasStart", .flags = SP_FIELD_STATE, .doc = "A player has been seen."),
    SP_FIELD_AS(SP_KIND_BITS, sp_respawn_settings, start.interior, "StartInterior", .flags = SP_FIELD_STATE,
                .doc = "The ID of the interior that they began in; 0 outside."),
    SP_FIELD(sp_respawn_settings, start.position, "StartPosition", .flags = SP_FIELD_STATE, .unit = "m",
             SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT), .doc = "Where they come back if there is no RespawnPoint."),
    SP_FIELD(sp_respawn_settings, start.yaw_deg, "StartYaw", .flags = SP_FIELD_STATE, .unit = "degrees",
             SP_RANGE(-360, 360), .doc = "The way that they face there."),
};

static const sp_respawn_settings settings_defaults = {
    .is_automatic = true,
    .delay = 3.5,
    .death = {(char *)"Wasted", 100, false},
    .arrest = {(char *)"Busted", 100, true},
};

const sp_resource sp_respawn_resource = {
    .type = SP_TYPE(sp_respawn_settings, "respawn", settings_fields, .defaults = &settings_defaults,
                    .doc = "What follows when a player dies or is arrested."),
    .is_shared = true,
};
