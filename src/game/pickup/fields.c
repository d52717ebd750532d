#include "game/pickup/parts.h"

#include "game/common/blip.h"

static const char *const type_names[] = {"HEALTH",     "HEALTH_FULL", "ARMOR",      "BODY_ARMOR", "WEAPON",
                                         "AMMO",       "MONEY",       "WANTED_DEC", "NITRO",      "PARACHUTE",
                                         "ADRENALINE", "MISSION",     NULL};

static const sp_pickup_nature natures[SP_PICKUP_TYPE_COUNT] = {
    [SP_PICKUP_HEALTH] = {"builtin:pickup_health", "builtin:ui_accept", 25, {1, 0.25, 0.25, 1}},
    [SP_PICKUP_HEALTH_FULL] = {"builtin:pickup_health_full", "builtin:ui_accept", 0, {0.3, 1, 0.45, 1}},
    [SP_PICKUP_ARMOR] = {"builtin:pickup_armor", "builtin:ui_accept", 25, {0.35, 0.6, 1, 1}},
    [SP_PICKUP_BODY_ARMOR] = {"builtin:pickup_body_armor", "builtin:ui_accept", 0, {0.35, 0.6, 1, 1}},
    [SP_PICKUP_WEAPON] = {"builtin:pickup_weapon", "builtin:reload", 0, {1, 0.65, 0.25, 1}},
    [SP_PICKUP_AMMO] = {"builtin:pickup_ammo", "builtin:reload", 0, {1, 0.8, 0.35, 1}},
    [SP_PICKUP_MONEY] = {"builtin:pickup_money", "builtin:coin", 250, {0.45, 1, 0.4, 1}},
    [SP_PICKUP_WANTED_DEC] = {"builtin:pickup_wanted_dec", "builtin:ui_accept", 1, {1, 0.9, 0.45, 1}},
    [SP_PICKUP_NITRO] = {"builtin:pickup_nitro", "builtin:ui_accept", 5, {0.25, 0.85, 1, 1}},
    [SP_PICKUP_PARACHUTE] = {"builtin:pickup_parachute", "builtin:ui_accept", 0, {1, 0.6, 0.3, 1}},
    [SP_PICKUP_ADRENALINE] = {"builtin:pickup_adrenaline", "builtin:ui_accept", 10, {0.8, 0.4, 1, 1}},
    [SP_PICKUP_MISSION] = {"builtin:pickup_mission", "builtin:win", 0, {1, 0.85, 0.2, 1}},
};

const sp_pickup_nature *sp_pickup_nature_of(sp_pickup_type type)
{
    return &natures[type];
}

#define MOMENT .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, 1e15)

static const sp_field pickup_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_pickup, type, "Type", .names = type_names, .doc = "What it gives."),
    SP_FIELD(sp_pickup, value, "Value", SP_RANGE(0, 1e9),
             .doc = "How much: health, armour, rounds, dollars, stars or seconds. At 0, its type's usual amount."),
    SP_FIELD(sp_pickup, weapon_name, "WeaponName",
             .doc = "If empty, a WEAPON is a Pistol, and AMMO is for the gun in the hand."),
    SP_FIELD(sp_pickup, mission_id, "MissionID", .doc = "What PickupCollected tells scripts and missions."),
    SP_FIELD(sp_pickup, collect_radius, "CollectRadius", .unit = "m", SP_RANGE(0, 1000),
             .doc = "How near a player, or the vehicle that they sit in, must come."),
    SP_FIELD(sp_pickup, respawn_seconds, "RespawnTime", .unit = "s", SP_RANGE(0, 1e9),
             .doc = "How long until it is back; at 0, never."),
    SP_FIELD(sp_pickup, only_if_needed, "OnlyIfNeeded",
             .doc =
                 "It is left lying by someone whose health or armour is full, who has no stars, or has a parachute."),
    SP_FIELD(sp_pickup, rotate_speed_deg, "RotateSpeed", .unit = "degrees/s", SP_RANGE(-1e4, 1e4),
             .doc = "How fast its model spins."),
    SP_FIELD(sp_pickup, bob_amplitude, "BobAmplitude", .unit = "m", SP_RANGE(0, 100),
             .doc = "How far its model rises and sinks."),
    SP_FIELD(sp_pickup, bob_speed, "BobSpeed", .unit = "rad/s", SP_RANGE(0, 1000), .doc = "How fast it does so."),
    SP_FIELD(sp_pickup, glow_color, "GlowColor",
             .doc = "Of its light and its halo; black for neither. If the alpha is 0, it is its type's."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_pickup, collect_sound, "CollectSound", .asset = SP_ASSET_SOUND,
                .doc = "If empty, it is one of the starter kit's."),
    SP_FIELD(sp_pickup, is_collected, "Collected", .flags = SP_FIELD_STATE,
             .doc = "True while it is away. Clearing it brings it back."),
    SP_FIELD(sp_pickup, hid_blip, "HidBlip", .flags = SP_FIELD_STATE,
             .doc = "Its Blip is to show again on its return."),
    SP_FIELD(sp_pickup, returns_at, "ReturnsAt", MOMENT, .doc = "Above 0, the game's time at which it is back."),
    SP_FIELD(sp_pickup, expires_at, "ExpiresAt", MOMENT,
             .doc = "Above 0, it was dropped: it is deleted at this time, or once it has been collected."),
};

static const sp_pickup pickup_defaults = {
    .collect_radius = 1.2, .rotate_speed_deg = 90, .bob_amplitude = 0.1, .bob_speed = 2};

static const sp_blip pickup_blip = {.kind = SP_BLIP_PICKUP, .is_visible = true};

const sp_component sp_pickup_component = {
    .type = SP_TYPE(sp_pickup, "Pickup", pickup_fields, .defaults = &pickup_defaults,
                    .doc = "Something that a player collects by coming near. With no Mesh, it shows its type's model."),
    .needs = (const sp_need[]){{&sp_blip_component, &pickup_blip}, {0}},
    .tracked = true,
};

static const sp_field settings_fields[] = {
    SP_FIELD(sp_pickup_settings, drop_seconds, "DropTime", .unit = "s", SP_RANGE(0, 1e6),
             .doc = "How long a dead NPC's gun and money lie there. At 0, nothing is dropped."),
    SP_FIELD(sp_pickup_settings, adrenaline_scale, "AdrenalineScale", SP_RANGE(0.05, 1),
             .doc = "How fast time passes under adrenaline."),
};

static const sp_pickup_settings settings_defaults = {.drop_seconds = 30, .adrenaline_scale = 0.4};

const sp_resource sp_pickup_settings_resource = {
    .type = SP_TYPE(sp_pickup_settings, "pickups", settings_fields, .defaults = &settings_defaults,
                    .doc = "What holds for all pickups."),
    .is_shared = true,
};

static const sp_field collection_fields[] = {
    SP_FIELD(sp_collection, pickup, "Pickup", .doc = "The entity that has the Pickup."),
    SP_FIELD(sp_collection, collector, "Collector", .doc = "Who took it."),
    SP_FIELD_AS(SP_KIND_ENUM, sp_collection, type, "Type", .names = type_names, .doc = "Its Type."),
    SP_FIELD(sp_collection, value, "Value", .doc = "Its Value, or the usual amount that stood for that."),
    SP_FIELD(sp_collection, weapon_name, "WeaponName", .doc = "The weapon that it gave, or gave rounds for."),
    SP_FIELD(sp_collection, mission_id, "MissionID", .doc = "Its MissionID."),
};

const sp_type sp_pickup_collected_event =
    SP_TYPE(sp_collection, "PickupCollected", collection_fields, .doc = "A pickup has had its effect.");

const sp_type sp_pickup_respawned_event =
    SP_TYPE(sp_collection, "PickupRespawned", collection_fields, .doc = "A pickup's RespawnTime has passed.");
