#include "game/police/hunt.h"

#include "game/vehicle/handling.h"
#include "scene/transform.h"

static const sp_field outfit_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_outfit, role, "Role", .names = sp_police_role_names, .doc = "Whose it is."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_outfit, model, "Model", .asset = SP_ASSET_MODEL, .doc = "Empty for the kit's."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_outfit, handling, "Handling", .check_asset = sp_handling_check,
                .doc = "Of what drives. Empty for the kit's."),
    SP_FIELD(sp_outfit, weapon, "Weapon", .doc = "Of someone on foot. Empty for the usual one."),
    SP_FIELD(sp_outfit, health, "Health", .doc = "Of a person or an aircraft. 0 for the usual.", SP_RANGE(0, 1e9)),
};

static const sp_type outfit_type =
    SP_TYPE(sp_outfit, "PoliceOutfit", outfit_fields, .doc = "How the units of one role look, and what they carry.");
static const sp_field outfit_item = SP_STRUCT_ITEM(sp_outfit, &outfit_type);

#define TIMER .flags = SP_FIELD_STATE, .unit = "s", SP_RANGE(0, SP_LONGEST_PURSUIT)

static const sp_field settings_fields[] = {
    SP_LIST_FIELD(sp_police_settings, outfits, "Outfits", .item = &outfit_item,
                  .doc = "In place of the kit's. The first for a role counts."),
    SP_FIELD(sp_police_settings, dispatch_seconds, "DispatchTime", .unit = "s", SP_RANGE(0, SP_LONGEST_PURSUIT),
             .doc = "Between one unit and the next."),
    SP_FIELD(sp_police_settings, replace_seconds, "ReplaceTime", .unit = "s", SP_RANGE(0, SP_LONGEST_PURSUIT),
             .doc = "Before another is sent for one that has fallen. Tanks and aircraft take three times as long."),
    SP_FIELD(sp_police_settings, arrest_seconds, "ArrestTime", .unit = "s", SP_RANGE(0, SP_LONGEST_PURSUIT),
             .doc = "For how long an officer must have a hand on the player."),
    SP_FIELD(sp_police_settings, firepower, "Firepower", SP_RANGE(0, 100),
             .doc = "Multiplies the harm that the guns of cars and aircraft do."),
    SP_FIELD(sp_police_settings, call_seconds, "CallTime", TIMER, .doc = "Until the next unit is sent."),
};

static const sp_police_settings settings_defaults = {
    .dispatch_seconds = 0.7, .replace_seconds = 8, .arrest_seconds = 1, .firepower = 1};

const sp_resource sp_police_settings_resource = {
    .type = SP_TYPE(sp_police_settings, "police", settings_fields, .defaults = &settings_defaults,
                    .doc = "How the units that the wanted level calls for are sent, and fitted out."),
    .is_shared = true,
};

#define PLACE .flags = SP_FIELD_STATE, .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT)

static const sp_field pursuit_fields[] = {
    SP_FIELD(sp_pursuit, is_dispatched, "IsDispatched", .flags = SP_FIELD_STATE,
             .doc = "The wanted level has brought it, and will take it away."),
    SP_FIELD(sp_pursuit, is_on_duty, "IsOnDuty", .flags = SP_FIELD_STATE, .doc = "It is after the player."),
    SP_FIELD(sp_pursuit, is_recalled, "IsRecalled", .flags = SP_FIELD_STATE, .doc = "The tier has no need of it."),
    SP_FIELD(sp_pursuit, vehicle, "Vehicle", .flags = SP_FIELD_STATE | SP_FIELD_LOOSE, .doc = "Whose crew it is."),
    SP_FIELD(sp_pursuit, spent_seconds, "SpentTime", TIMER, .doc = "Since it was killed, wrecked or abandoned."),
    SP_FIELD(sp_pursuit, gun_seconds, "GunTime", TIMER, .doc = "Until its burst has ended and it has rested."),
    SP_FIELD(sp_pursuit, reach_seconds, "ReachTime", TIMER, .doc = "For which it has had a hand on the player."),
    SP_HURRY_FIELDS(sp_pursuit),
    SP_FIELD(sp_pursuit, velocity, "Velocity", .flags = SP_FIELD_STATE, .unit = "m/s", SP_RANGE(-1000, 1000),
             .doc = "Of an aircraft."),
    SP_FIELD(sp_pursuit, shell_target, "ShellTarget", PLACE, .doc = "Where a tank's shell will land."),
    SP_FIELD(sp_pursuit, shell_seconds, "ShellTime", TIMER, .doc = "Until it does."),
};

const sp_component sp_pursuit_component = {
    .type = SP_TYPE(sp_pursuit, "Pursuit", pursuit_fields, .doc = "What a unit of the Police has in mind."),
};
