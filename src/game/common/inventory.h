/// What someone carries, and what they want to do with it. Controls and minds write the wishes; game/weapon/ acts.
#pragma once

#include "ecs/world.h"

#define SP_LONGEST_SINCE_HIT 60.0 // s

typedef struct sp_carried {
    char *name;
    int ammo;  ///< With those in the clip; or SP_ENDLESS_AMMO.
    int spent; ///< Rounds fired since it was last loaded.
} sp_carried;

typedef struct sp_weapon_offset {
    sp_vec3 position, rotation_deg, scale;
} sp_weapon_offset;

typedef struct sp_weapon_offset_entry {
    char *key; ///< A clip's name.
    sp_weapon_offset offset;
} sp_weapon_offset_entry;

typedef struct sp_inventory {
    SP_ARRAY(sp_carried) weapons;
    char *selected;
    bool is_holding;
    double accuracy;
    double nitro_seconds;

    /// The weapon named "Custom".
    char *model_path;
    double damage, range, cooldown, scare_range;

    /// How any weapon is held and shown.
    char *bone;
    SP_ARRAY(sp_weapon_offset_entry) offsets;
    char *fire_slot, *fire_texture;
    double fire_seconds;

    /// Wishes, which hold for one tick.
    bool pulls_trigger, wants_reload;
    int weapon_step;
    bool has_aim_point; ///< Otherwise a player fires where the camera looks, and anyone else straight ahead.
    sp_vec3 aim_point;

    bool is_sighting;     ///< A player holds Aim.
    double ready_seconds; ///< For which a player keeps the gun up after a shot.
    double wait_seconds, reload_seconds, flash_seconds, punch_seconds;
    double unsteadiness; ///< 0..1; each round adds to it.
    double since_hit;
    sp_id target;
} sp_inventory;

extern const sp_component sp_inventory_component;
