#include "game/weapon/arsenal.h"

#include "core/log.h"
#include "core/text.h"
#include "scene/node.h"

#define SECONDS .unit = "s", SP_RANGE(0, 1e4)
#define REACH .unit = "m", SP_RANGE(0, 1e4)

static const char *const kind_names[] = {"GUN", "MELEE", "LAUNCHER", NULL};

static const sp_field weapon_fields[] = {
    SP_FIELD_AS(SP_KIND_ENUM, sp_weapon, kind, "Kind", .names = kind_names,
                .doc = "A GUN hits at once, a LAUNCHER fires rockets, and MELEE needs no rounds."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_weapon, model, "Model", .asset = SP_ASSET_MODEL,
                .doc = "With its grip at the origin and its barrel along +Z."),
    SP_FIELD_AS(SP_KIND_ASSET, sp_weapon, sound, "Sound", .asset = SP_ASSET_SOUND, .doc = "Of one shot or swing."),
    SP_FIELD(sp_weapon, damage, "Damage", SP_RANGE(0, 1e6), .doc = "What each round, pellet or blow takes."),
    SP_FIELD(sp_weapon, head_factor, "HeadFactor", SP_RANGE(0, 1000),
             .doc = "Multiplies Damage when a player hits a head."),
    SP_FIELD(sp_weapon, range, "Range", REACH, .doc = "How far it reaches."),
    SP_FIELD(sp_weapon, cooldown, "Cooldown", SECONDS, .doc = "The time between shots."),
    SP_FIELD(sp_weapon, scare_range, "ScareRange", REACH, .doc = "How far off a shot frightens NPCs."),
    SP_FIELD(sp_weapon, clip_size, "ClipSize", SP_RANGE(0, 10000), .doc = "At 0 it never needs reloading."),
    SP_FIELD(sp_weapon, reload_seconds, "ReloadTime", SECONDS, .doc = "How long reloading takes."),
    SP_FIELD(sp_weapon, pellets, "Pellets", SP_RANGE(1, 64), .doc = "How many each round scatters."),
    SP_FIELD(sp_weapon, spread_deg, "Spread", .unit = "degrees", SP_RANGE(0, 20),
             .doc = "How far a steady, aimed round may stray. A long burst doubles it, as does firing from the hip."),
    SP_FIELD(sp_weapon, recoil_deg, "Recoil", .unit = "degrees", SP_RANGE(0, 20),
             .doc = "How far a shot lifts a player's view."),
    SP_FIELD(sp_weapon, blast_radius, "BlastRadius", .unit = "m", SP_RANGE(0.1, 1000),
             .doc = "Of a LAUNCHER's rocket."),
    SP_FIELD(sp_weapon, rocket_speed, "RocketSpeed", .unit = "m/s", SP_RANGE(1, 1000), .doc = "How fast that flies."),
    SP_FIELD(sp_weapon, npc_range, "NPCRange", REACH, .doc = "How near an NPC comes before it fires."),
    SP_FIELD(sp_weapon, npc_burst, "NPCBurst", SP_RANGE(1, 1000), .doc = "How many rounds it fires between pauses."),
    SP_FIELD(sp_weapon, is_one_handed, "OneHanded", .doc = "A GUN that is can be fired from a vehicle."),
};

#define MODEL(name) .model = (char *)"builtin:" name
#define SOUND(name) .sound = (char *)"builtin:" name
#define ANY_WEAPON .blast_radius = 7, .rocket_speed = 45
#define ANY_GUN ANY_WEAPON, .pellets = 1, .head_factor = 3
#define PISTOL                                                                                                         \
    {                                                                                                                  \
        SP_WEAPON_GUN, MODEL("pistol"), SOUND("pistol"), ANY_GUN,                                                      \
            .damage = 26, .range = 80, .cooldown = 0.28, .scare_range = 40, .clip_size = 12, .reload_seconds = 1.2,    \
            .spread_deg = 0.35, .recoil_deg = 1.3, .npc_range = 16, .npc_burst = 3, .is_one_handed = true              \
    }

static const sp_weapon pistol = PISTOL;

static const sp_type weapon_type =
    SP_TYPE(sp_weapon, "WeaponType", weapon_fields, .defaults = &pistol, .doc = "The defaults here are the Pistol's.");

#define USUAL(index, name, what)                                                                                       \
    SP_FIELD_AS(SP_KIND_STRUCT, sp_arsenal, usual[index], name, .type = &weapon_type, .doc = (what))

static const sp_field other_item = SP_FIELD_AS(SP_KIND_STRUCT, sp_weapon_entry, weapon, NULL, .type = &weapon_type);

/// The usual weapons come first, since their names are looked up here.
static const sp_field arsenal_fields[] = {
    USUAL(0, SP_FISTS, "A player's bare hands. An NPC's take its AttackDamage."),
    USUAL(1, "Pistol", "Accurate, and slow."),
    USUAL(2, "SMG", "Fast, and wild."),
    USUAL(3, "Rifle", "Hard-hitting, and long in range."),
    USUAL(4, "Shotgun", "Deadly at close quarters."),
    USUAL(5, "RocketLauncher", "For vehicles."),
    SP_MAP_FIELD(sp_arsenal, others, "Others", .item = &other_item, .max_count = 256,
                 .doc = "The game's own weapons, by name. Each starts as a Pistol."),
    SP_FIELD(sp_arsenal, npc_damage, "NPCDamage", SP_RANGE(0, 1000),
             .doc = "The share of its Damage that an NPC's round does to a player, or to the vehicle that they drive."),
    SP_FIELD(sp_arsenal, feud_damage, "FeudDamage", SP_RANGE(0, 1000),
             .doc = "The share that it does to anything else."),
};

// clang-format off
static const sp_arsenal arsenal_defaults = {
    .usual = {
        {SP_WEAPON_MELEE, SOUND("swing"), ANY_GUN, .damage = 18, .range = 1.5, .cooldown = 0.55, .npc_burst = 1},
        PISTOL,
        {SP_WEAPON_GUN, MODEL("smg"), SOUND("machine_gun"), ANY_GUN, .damage = 14, .range = 60, .cooldown = 0.08,
         .scare_range = 45, .clip_size = 30, .reload_seconds = 1.5, .spread_deg = 1.2, .recoil_deg = 0.5,
         .npc_range = 16, .npc_burst = 6, .is_one_handed = true},
        {SP_WEAPON_GUN, MODEL("machine_gun"), SOUND("machine_gun"), ANY_GUN, .damage = 30, .range = 160,
         .cooldown = 0.13, .scare_range = 50, .clip_size = 30, .reload_seconds = 1.8, .spread_deg = 0.45,
         .recoil_deg = 0.8, .npc_range = 28, .npc_burst = 4},
        {SP_WEAPON_GUN, MODEL("shotgun"), SOUND("shotgun"), ANY_WEAPON, .pellets = 8, .head_factor = 1, .damage = 14,
         .range = 35, .cooldown = 0.9, .scare_range = 50, .clip_size = 6, .reload_seconds = 2.2, .spread_deg = 4,
         .recoil_deg = 4, .npc_range = 9, .npc_burst = 1},
        {SP_WEAPON_LAUNCHER, MODEL("rocket_launcher"), SOUND("rocket"), ANY_GUN, .damage = 100, .range = 250,
         .cooldown = 0.5, .scare_range = 50, .clip_size = 1, .reload_seconds = 2, .spread_deg = 0.2, .recoil_deg = 3,
         .npc_range = 40, .npc_burst = 1},
    },
    .npc_damage = 0.2,
    .feud_damage = 0.5,
};
// clang-format on

const sp_resource sp_arsenal_resource = {
    .type = SP_TYPE(sp_arsenal, "weapons", arsenal_fields, .defaults = &arsenal_defaults,
                    .doc = "Every kind of weapon that can be carried."),
    .is_shared = true,
};

static sp_weapon custom_weapon(const sp_inventory *owner)
{
    sp_weapon weapon = pistol;
    weapon.name = SP_CUSTOM_WEAPON;
    weapon.model = sp_is_empty(owner->model_path) ? pistol.model : owner->model_path;
    weapon.damage = owner->damage;
    weapon.range = owner->range;
    weapon.cooldown = owner->cooldown;
    weapon.scare_range = owner->scare_range;
    weapon.head_factor = 1;
    weapon.clip_size = 0;
    weapon.spread_deg = 0;
    weapon.recoil_deg = fmin(4 * owner->cooldown, 1);
    return weapon;
}

bool sp_arsenal_find(const sp_world *world, const sp_inventory *owner, const char *name, sp_weapon *weapon)
{
    const sp_arsenal *arsenal = sp_resource_get(world, &sp_arsenal_resource);
    name = sp_or_empty(name);
    for (size_t i = 0; i < SP_USUAL_WEAPONS; i++) {
        if (sp_same_name(arsenal_fields[i].name, name)) {
            *weapon = arsenal->usual[i];
            weapon->name = arsenal_fields[i].name;
            return true;
        }
    }
    SP_EACH (const sp_weapon_entry, other, &arsenal->others) {
        if (sp_same_name(sp_or_empty(other->key), name)) {
            *weapon = other->weapon;
            weapon->name = sp_or_empty(other->key);
            return true;
        }
    }
    *weapon = custom_weapon(owner ? owner : sp_inventory_component.type.defaults);
    return sp_same_name(SP_CUSTOM_WEAPON, name);
}

bool sp_arsenal_require(const sp_world *world, const char *name, sp_error *err)
{
    sp_weapon weapon;
    if (sp_arsenal_find(world, NULL, name, &weapon)) {
        return true;
    }
    sp_text names = {0};
    for (size_t i = 0; i < SP_USUAL_WEAPONS; i++) {
        sp_text_printf(&names, "%s, ", arsenal_fields[i].name);
    }
    SP_EACH (const sp_weapon_entry, other,
             &((const sp_arsenal *)sp_resource_get(world, &sp_arsenal_resource))->others) {
        sp_text_printf(&names, "%s, ", sp_or_empty(other->key));
    }
    sp_error_set(err, SP_ERR_NOT_FOUND, "there is no weapon \"%s\"; there are %s%s", sp_or_empty(name), names.chars,
                 SP_CUSTOM_WEAPON);
    sp_text_deinit(&names);
    return false;
}

static const sp_component warned_component = {.type = {.name = "WarnedOfWeapon"}};

void sp_arsenal_check(sp_world *world, sp_entity entity, const char *name)
{
    sp_error err;
    if (!sp_has(world, entity, &warned_component) && !sp_arsenal_require(world, name, &err)) {
        sp_log_warn("WEAPON", "\"%s\": %s", sp_node_tag(world, entity), err.message);
        sp_add(world, entity, &warned_component, NULL);
    }
}
