/// Things to collect, and the effects that outlast the collecting: adrenaline, nitro and the parachute.
#pragma once

#include <sprawl/pickup.h>

#include "ecs/function.h"
#include "ecs/schedule.h"

typedef enum sp_pickup_type {
    SP_PICKUP_HEALTH,
    SP_PICKUP_HEALTH_FULL,
    SP_PICKUP_ARMOR,
    SP_PICKUP_BODY_ARMOR,
    SP_PICKUP_WEAPON,
    SP_PICKUP_AMMO,
    SP_PICKUP_MONEY,
    SP_PICKUP_WANTED_DEC,
    SP_PICKUP_NITRO,
    SP_PICKUP_PARACHUTE,
    SP_PICKUP_ADRENALINE,
    SP_PICKUP_MISSION,
    SP_PICKUP_TYPE_COUNT,
} sp_pickup_type;

/// Tracked: write it through sp_modify.
typedef struct sp_pickup {
    sp_pickup_type type;
    double value;
    char *weapon_name, *mission_id;
    double collect_radius, respawn_seconds;
    double rotate_speed_deg, bob_amplitude, bob_speed;
    sp_color glow_color;
    char *collect_sound;
    bool only_if_needed;

    bool is_collected, hid_blip;
    double returns_at, expires_at; ///< By the simulation's clock, which runs on while its cell is away.
} sp_pickup;

extern const sp_component sp_pickup_component;

typedef struct sp_pickup_settings {
    double drop_seconds;
    double adrenaline_scale;
} sp_pickup_settings;

/// The "pickups" section of a scene.
extern const sp_resource sp_pickup_settings_resource;

static inline const sp_pickup_settings *sp_pickup_settings_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_pickup_settings_resource);
}

typedef struct sp_collection {
    sp_id pickup, collector;
    sp_pickup_type type;
    double value;
    char *weapon_name, *mission_id;
} sp_collection;

/// Both are an sp_collection; the second has no collector.
extern const sp_type sp_pickup_collected_event;
extern const sp_type sp_pickup_respawned_event;

/// The "adrenaline" section of a snapshot. It outlasts a scene, as the time scale that it has changed does.
extern const sp_resource sp_adrenaline_resource;

extern const sp_component sp_parachute_component;

/// A system, after everyone has moved: drops, collects and respawns.
void sp_pickups_update(sp_world *world, const sp_tick *tick);

/// A system, after animation: gives pickups their models, and moves and lights those that are near. `tick` may be NULL
/// between ticks.
void sp_pickups_show(sp_world *world, const sp_tick *tick);

/// A system, between the controls and the characters' pre-step.
void sp_parachutes_update(sp_world *world, const sp_tick *tick);

/// A system, before placement. `tick` may be NULL between ticks.
void sp_parachutes_show(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_pickup_functions[];
