#include "game/common/combat.h"

#include "scene/transform.h"

#define PLACE .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)

static const sp_field gunfire_fields[] = {
    SP_FIELD(sp_gunfire, source, "Source", .doc = "Who fires, if anyone. The round passes through them."),
    SP_FIELD(sp_gunfire, from, "From", PLACE, .doc = "The muzzle."),
    SP_FIELD(sp_gunfire, to, "To", PLACE, .doc = "What it is aimed at."),
    SP_FIELD(sp_gunfire, damage, "Damage", SP_RANGE(0, 1e9), .doc = "To whoever it hits."),
};

static const sp_gunfire gunfire_defaults = {.damage = 10};

const sp_type sp_gunfire_event = SP_TYPE(sp_gunfire, "Gunfire", gunfire_fields, .defaults = &gunfire_defaults,
                                         .doc = "Send it to fire one round from anywhere.");

static const sp_field blast_fields[] = {
    SP_FIELD(sp_blast, source, "Source", .doc = "Who is to blame, if anyone."),
    SP_FIELD(sp_blast, position, "Position", PLACE, .doc = "Its centre."),
    SP_FIELD(sp_blast, radius, "Radius", .unit = "m", SP_RANGE(0.1, 1000), .doc = "How far it does harm."),
};

static const sp_blast blast_defaults = {.radius = 7};

const sp_type sp_blast_event =
    SP_TYPE(sp_blast, "Blast", blast_fields, .defaults = &blast_defaults, .doc = "Send it to set off an explosion.");

static const sp_field downfall_fields[] = {
    SP_FIELD(sp_downfall, player, "Player", .doc = "Which player."),
    SP_FIELD(sp_downfall, is_arrest, "IsArrest", .doc = "True for an arrest, and false for a death."),
};

const sp_type sp_arrest_event = SP_TYPE(sp_downfall, "Arrest", downfall_fields, .doc = "Send it to arrest a player.");

const sp_type sp_player_down_event =
    SP_TYPE(sp_downfall, "PlayerDown", downfall_fields, .doc = "A player has died, or has been arrested.");

const sp_type sp_respawned_event =
    SP_TYPE(sp_downfall, "Respawned", downfall_fields, .doc = "A player who was down is on their feet again.");

static const sp_field down_fields[] = {
    SP_FIELD(sp_down, is_arrest, "IsArrest", .flags = SP_FIELD_STATE, .doc = "Otherwise they have died."),
    SP_FIELD(sp_down, seconds, "Time", .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e12),
             .doc = "How long ago that was."),
    SP_FIELD(sp_down, is_leaving, "IsLeaving", .flags = SP_FIELD_STATE, .doc = "True once the picture fades."),
};

const sp_component sp_down_component = {
    .type = SP_TYPE(sp_down, "Down", down_fields,
                    .doc = "A player has this, and no control, from a death or an arrest until they respawn."),
};
