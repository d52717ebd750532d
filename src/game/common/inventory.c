#include "game/common/inventory.h"

#include <sprawl/weapon.h>

#include "scene/transform.h"

#define SECONDS .unit = "s", SP_RANGE(0, 1e4)
#define STATE(member, ...) SP_FIELD(sp_inventory, member, __VA_ARGS__, .flags = SP_FIELD_STATE | SP_FIELD_FLEETING)

static const sp_field carried_fields[] = {
    SP_FIELD(sp_carried, name, "Name", .doc = "One of the scene's weapons."),
    SP_FIELD(sp_carried, ammo, "Ammo", SP_RANGE(SP_ENDLESS_AMMO, SP_MOST_AMMO),
             .doc = "All of its rounds, those in the clip too; -1 for no end of them."),
    SP_FIELD(sp_carried, spent, "Spent", SP_RANGE(0, SP_MOST_AMMO), .doc = "Rounds fired since it was last loaded."),
};

static const sp_carried carried_defaults = {.ammo = SP_ENDLESS_AMMO};
static const sp_type carried_type = SP_TYPE(sp_carried, "CarriedWeapon", carried_fields, .defaults = &carried_defaults,
                                            .doc = "A weapon that someone has.");
static const sp_field carried_item = SP_STRUCT_ITEM(sp_carried, &carried_type);

static const sp_field offset_fields[] = {
    SP_FIELD(sp_weapon_offset, position, "Position", .unit = "m", SP_RANGE(-1e4, 1e4), .doc = "Along the bone's axes."),
    SP_FIELD(sp_weapon_offset, rotation_deg, "Rotation", .unit = "degrees", SP_RANGE(-360, 360),
             .doc = "Pitch, yaw and roll."),
    SP_FIELD(sp_weapon_offset, scale, "Scale", SP_RANGE(-1e4, 1e4), .doc = "Of the weapon's model."),
};

static const sp_weapon_offset no_offset = {.scale = {1, 1, 1}};
static const sp_type offset_type = SP_TYPE(sp_weapon_offset, "WeaponOffset", offset_fields, .defaults = &no_offset,
                                           .doc = "How a weapon sits on its bone during one clip.");
static const sp_field offset_item =
    SP_FIELD_AS(SP_KIND_STRUCT, sp_weapon_offset_entry, offset, NULL, .type = &offset_type);

static const sp_field inventory_fields[] = {
    SP_LIST_FIELD(sp_inventory, weapons, "Weapons", .item = &carried_item, .max_count = 512,
                  .doc = "What it carries besides its fists."),
    SP_FIELD(sp_inventory, selected, "Selected", .doc = "Which of those it holds while IsHolding; or else the first."),
    SP_FIELD(sp_inventory, is_holding, "IsHolding",
             .doc = "It has a weapon in its hand. If it carries none, it gets the one named Custom."),
    SP_FIELD(sp_inventory, accuracy, "Accuracy", SP_RANGE(0, 1), .doc = "How well an NPC aims; at 1 it never errs."),
    SP_FIELD(sp_inventory, nitro_seconds, "Nitro", SECONDS, .doc = "It goes into the next vehicle that it drives."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_inventory, model_path, "WeaponModelPath", .asset = SP_ASSET_MODEL,
                .doc = "The Custom weapon's model. If empty, it is the starter kit's pistol."),
    SP_FIELD(sp_inventory, damage, "WeaponDamage", SP_RANGE(0, 1e6), .doc = "What a round of the Custom weapon takes."),
    SP_FIELD(sp_inventory, range, "ShootRange", .unit = "m", SP_RANGE(0, 1e4), .doc = "How far it shoots."),
    SP_FIELD(sp_inventory, cooldown, "ShootCooldown", SECONDS, .doc = "The time between its shots."),
    SP_FIELD(sp_inventory, scare_range, "ScareRange", .unit = "m", SP_RANGE(0, 1e4),
             .doc = "How far off its shots frighten NPCs."),
    SP_FIELD(sp_inventory, bone, "AttachBoneName", .doc = "The bone that holds any weapon. If empty, it is Grip."),
    SP_MAP_FIELD(sp_inventory, offsets, "WeaponAnimOffsets", .item = &offset_item, .max_count = 256,
                 .doc = "By the name of a clip; \"*\" stands for all that are not named."),
    SP_FIELD(sp_inventory, fire_slot, "WeaponFireSlotName",
             .doc = "The node of a weapon's model that flashes, or the material that shows WeaponFireTexture."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_inventory, fire_texture, "WeaponFireTexture", .asset = SP_ASSET_IMAGE,
                .doc = "The image of the flash. If empty, it is a plain flame."),
    SP_FIELD(sp_inventory, fire_seconds, "WeaponFireDuration", SECONDS, .doc = "How long the flash lasts."),
    STATE(pulls_trigger, "Trigger", .doc = "Fire now. It is cleared after one tick, as are the next three."),
    STATE(wants_reload, "Reload", .doc = "Reload now."),
    STATE(weapon_step, "WeaponStep", SP_RANGE(-1, 1), .doc = "Draw the next weapon, or at -1 the one before."),
    STATE(has_aim_point, "HasAimPoint", .doc = "Fire at AimPoint, and not ahead or where the camera looks."),
    STATE(aim_point, "AimPoint", .unit = "m", SP_RANGE(-SP_WORLD_LIMIT, SP_WORLD_LIMIT), .doc = "In the world."),
    STATE(is_sighting, "IsSighting", .doc = "True while a player holds Aim."),
    STATE(ready_seconds, "ReadyTime", SECONDS, .doc = "For how much longer a player keeps the gun up."),
    STATE(wait_seconds, "WaitTime", SECONDS, .doc = "How long until it can fire again."),
    STATE(reload_seconds, "ReloadTime", SECONDS, .doc = "Above 0, how long until it has reloaded."),
    STATE(flash_seconds, "FlashTime", SECONDS, .doc = "For how much longer the muzzle flashes."),
    STATE(punch_seconds, "PunchTime", SECONDS, .doc = "Above 0, how long until its blow lands."),
    STATE(unsteadiness, "Unsteadiness", SP_RANGE(0, 1), .doc = "Each round adds to it, and it widens the spread."),
    STATE(since_hit, "SinceHit", SECONDS, .doc = "How long since it hit something that can be hurt, up to a minute."),
    STATE(target, "Target", .doc = "The living thing that a player aims at."),
};

static const sp_inventory inventory_defaults = {
    .accuracy = 0.5,
    .damage = 25,
    .range = 100,
    .cooldown = 0.25,
    .scare_range = 30,
    .fire_slot = (char *)"Fire",
    .fire_seconds = 0.05,
    .since_hit = SP_LONGEST_SINCE_HIT,
};

const sp_component sp_inventory_component = {
    .type = SP_TYPE(sp_inventory, "Inventory", inventory_fields, .defaults = &inventory_defaults,
                    .doc = "The weapons that a player or an NPC carries. Every player brings one."),
};
