/// The player's wanted level: crimes, stars and the search (docs/wanted.md). game/police/ answers it.
#pragma once

#include <sprawl/wanted.h>

#include "ecs/function.h"
#include "ecs/schedule.h"

enum {
    SP_MOST_STARS = 6,
};

typedef enum sp_crime_kind {
    SP_CRIME_GUNFIRE,
    SP_CRIME_ASSAULT,
    SP_CRIME_MURDER,
    SP_CRIME_CARJACKING,
    SP_CRIME_EXPLOSION,
    SP_CRIME_RAMMING_POLICE,
    SP_CRIME_HURTING_POLICE,
    SP_CRIME_KILLING_POLICE,
    SP_CRIME_KIND_COUNT,
} sp_crime_kind;

typedef struct sp_crime_points {
    double points[SP_CRIME_KIND_COUNT];
} sp_crime_points;

typedef enum sp_police_role {
    SP_POLICE_OFFICER,
    SP_POLICE_PATROL_CAR,
    SP_POLICE_HELICOPTER,
    SP_POLICE_AGENT_CAR,
    SP_POLICE_ROADBLOCK,
    SP_POLICE_AGENT,
    SP_POLICE_TANK,
    SP_POLICE_JET,
    SP_POLICE_SOLDIER,
    SP_POLICE_GUARD, ///< Stays at its post. No tier asks for one by itself.
} sp_police_role;

/// Ends in NULL.
extern const char *const sp_police_role_names[];

/// What one number of stars brings out.
typedef struct sp_wanted_tier {
    int units[SP_POLICE_GUARD];
    bool shoots;
    double search_radius, tracking_seconds;
} sp_wanted_tier;

typedef struct sp_wanted {
    bool enabled;
    int most_stars;
    SP_ARRAY(double) thresholds;
    SP_ARRAY(sp_wanted_tier) tiers;
    sp_crime_points crimes;
    double witness_range, decay_delay, seconds_per_star;

    double points;
    int stars;
    sp_vec3 last_seen; ///< In the exterior.
    sp_id hideout;     ///< The interior that the police believe the player is in, or 0.
    sp_vec3 last_seen_inside;
    double tracked_seconds; ///< Until the police must find the player with their own eyes.
    double unseen_seconds, evaded_seconds, peaceful_seconds;
    double gunfire_seconds, ramming_seconds; ///< Until each counts again.
} sp_wanted;

/// The "wanted" section of a scene. All of a game's worlds share it.
extern const sp_resource sp_wanted_resource;

static inline const sp_wanted *sp_wanted_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_wanted_resource);
}

/// All zeroes at no stars.
const sp_wanted_tier *sp_wanted_tier_of(const sp_world *world);

static inline bool sp_wanted_is_seen(const sp_wanted *wanted)
{
    return wanted->stars > 0 && wanted->unseen_seconds < 1.5;
}

/// On anything that looks out for the player, and that it is a worse crime to harm.
typedef struct sp_police {
    sp_police_role role;
    double sight_range;
} sp_police;

extern const sp_component sp_police_component;

typedef struct sp_spray_shop {
    double radius;
    int price;
    bool is_occupied;
} sp_spray_shop;

extern const sp_component sp_spray_shop_component;

typedef struct sp_crime {
    sp_crime_kind kind;
    sp_id victim;
    double points;
} sp_crime;

typedef struct sp_wanted_change {
    int stars, previous;
} sp_wanted_change;

extern const sp_type sp_crime_event;
extern const sp_type sp_wanted_changed_event;

/// A system, after harm has been done. It works in the world that the player is in.
void sp_wanted_update(sp_world *world, const sp_tick *tick);

/// Its parts.
void sp_crimes_update(sp_world *world, sp_entity player, const sp_tick *tick);
void sp_spray_shops_update(sp_world *world, sp_entity player);

/// Whether no wall stands between someone's eyes, or a vehicle's roof, and a person's head.
bool sp_has_sight_of(const sp_world *world, sp_entity looker, sp_vec3 feet);

extern const sp_function *const sp_wanted_functions[];
