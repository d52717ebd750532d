/// Carrying and firing weapons, for players and NPCs alike. docs/weapons.md lists the weapons; names are in any case.
#pragma once

#include <sprawl/entity.h>

#define SP_ENDLESS_AMMO (-1)
#define SP_MOST_AMMO 99999

/// Adds a weapon, or more rounds for it, and draws it if the hands are empty. An entity that has no Inventory gets one.
/// False if there is no such weapon or entity, or if `ammo` is below 0 and not SP_ENDLESS_AMMO.
SP_API bool sp_weapon_give(sp_world *world, sp_entity entity, const char *weapon, int ammo);

/// Takes one away with its rounds, or all of them if `weapon` is NULL. False if there was nothing to take.
SP_API bool sp_weapon_remove(sp_world *world, sp_entity entity, const char *weapon);

/// Draws one that it carries; "Fists" puts that away. False if it has none of that name.
SP_API bool sp_weapon_select(sp_world *world, sp_entity entity, const char *weapon);

SP_API bool sp_weapon_has(const sp_world *world, sp_entity entity, const char *weapon);

/// All of its rounds for a weapon, those in the clip too; or SP_ENDLESS_AMMO.
SP_API int sp_weapon_get_ammo(const sp_world *world, sp_entity entity, const char *weapon);

/// Pulls the trigger once, in the coming tick. False if what it holds is not ready.
SP_API bool sp_weapon_fire(sp_world *world, sp_entity entity, sp_vec3 target);

/// Harms someone as one round of `shooter`'s does, with no shot fired. `shooter` may be the null entity.
/// False if `npc` has no Health or is dead, or if `damage` is below 0.
SP_API bool sp_weapon_apply_hit_to_npc(sp_world *world, sp_entity npc, double damage, sp_entity shooter);

/// Frightens the NPCs within `range` of `shooter` as its gunshot does. False if it has gone, or the range is below 0.
SP_API bool sp_weapon_apply_scare_range(sp_world *world, sp_entity shooter, double range);

/// False if the clip is full, or there is nothing to fill it with.
SP_API bool sp_weapon_reload(sp_world *world, sp_entity entity);

typedef struct sp_weapon_status {
    const char *name;  ///< "Fists" for empty hands. Borrowed until the next tick or change.
    int clip, reserve; ///< The reserve may be SP_ENDLESS_AMMO. So is the clip, if it never needs reloading.
    bool is_gun;
    bool is_aiming;
    bool is_reloading;
    double reload_progress; ///< 0..1
    double spread_deg;      ///< How far from the aim the next round may stray.
    double since_hit;       ///< Seconds since one of its rounds or blows struck something that can be hurt; at most 60.
    sp_id target;           ///< The living thing that a player aims at, or 0.
} sp_weapon_status;

/// What it holds, for a HUD.
SP_API sp_weapon_status sp_weapon_get_status(const sp_world *world, sp_entity entity);

/// Faction.Name, and the scene's "factions" section, decide both.
SP_API bool sp_faction_are_friends(const sp_world *world, sp_entity a, sp_entity b);
SP_API bool sp_faction_are_enemies(const sp_world *world, sp_entity a, sp_entity b);
