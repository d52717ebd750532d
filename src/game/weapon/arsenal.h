/// The weapons of a scene, as data.
#pragma once

#include "game/common/inventory.h"

#define SP_FISTS "Fists"
#define SP_CUSTOM_WEAPON "Custom"

typedef enum sp_weapon_kind {
    SP_WEAPON_GUN,
    SP_WEAPON_MELEE,
    SP_WEAPON_LAUNCHER,
} sp_weapon_kind;

typedef struct sp_weapon {
    sp_weapon_kind kind;
    char *model, *sound;
    double damage, head_factor;
    double range, cooldown, scare_range;
    int clip_size, pellets;
    double reload_seconds;
    double spread_deg, recoil_deg;
    double blast_radius, rocket_speed;
    double npc_range;
    int npc_burst;
    bool is_one_handed;

    const char *name; ///< Not a field: filled in when it is looked up.
} sp_weapon;

typedef struct sp_weapon_entry {
    char *key;
    sp_weapon weapon;
} sp_weapon_entry;

enum {
    SP_USUAL_WEAPONS = 6,
};

typedef struct sp_arsenal {
    sp_weapon usual[SP_USUAL_WEAPONS];
    SP_ARRAY(sp_weapon_entry) others;
    double npc_damage, feud_damage;
} sp_arsenal;

/// The "weapons" section of a scene.
extern const sp_resource sp_arsenal_resource;

/// Fills in a copy that borrows its texts. `owner` describes the Custom weapon, and may be NULL.
bool sp_arsenal_find(const sp_world *world, const sp_inventory *owner, const char *name, sp_weapon *weapon);

/// Fails with a message that lists the names that there are.
bool sp_arsenal_require(const sp_world *world, const char *name, sp_error *err);

/// Logs that message, once for each entity, if there is no such weapon.
void sp_arsenal_check(sp_world *world, sp_entity entity, const char *name);
