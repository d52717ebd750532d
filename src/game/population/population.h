/// Residents and passers-by (docs/residents.md).
#pragma once

#include <sprawl/population.h>

#include "ecs/function.h"
#include "ecs/schedule.h"

enum {
    SP_MAX_RESIDENTS = 100000000,
    SP_MAX_WATCHED = 1000,
    SP_MAX_MET = 32,
};

/// In the order of their enums, ending in NULL.
extern const char *const sp_resident_state_names[];
extern const char *const sp_trip_purpose_names[];

typedef SP_ARRAY(int) sp_resident_list;

typedef struct sp_population {
    bool enabled;
    double density, radius;
    int most_alive;
    double far_radius;
    int most_walking;
    int residents; ///< 0 for as many as the buildings hold.
    SP_ARRAY(char *) models;
    sp_resident_list watched;

    sp_resident_list met; ///< The latest comes last.
    sp_resident_list dead;
} sp_population;

/// The "population" section of a scene. Only the exterior's counts.
extern const sp_resource sp_population_resource;

typedef enum sp_doorway {
    SP_DOORWAY_NONE,
    SP_DOORWAY_LEAVING,
    SP_DOORWAY_ENTERING,
} sp_doorway;

/// Its state is all that a snapshot needs for the person to carry on.
typedef struct sp_resident {
    int number; ///< 0 for a nameless passer-by.
    sp_trip_purpose purpose;
    int from, to; ///< Addresses in the census; `to` is below 0 until they have been sent somewhere.
    sp_doorway doorway;
} sp_resident;

extern const sp_component sp_resident_component;

/// For a scene that has just been read: forgets any earlier one's people, and starts the census on workers.
void sp_population_begin(sp_world *world);

/// A system, after the surroundings and before the map, so that the ground is solid under those who appear.
void sp_population_update(sp_world *world, const sp_tick *tick);

/// A system, after the physics step and before figures: walks people through the doors of buildings.
void sp_population_pass_doors(sp_world *world, const sp_tick *tick);

typedef struct sp_population_stats {
    int residents, dead;
    int planned;         ///< Those who cost nothing: indoors, or too far off to be followed.
    int walking, riding; ///< Records on their way, with no entity.
    int alive;           ///< Entities, the nameless and bodies included.
    int wanted;          ///< How many the street near the player should have.
    uint64_t steps;      ///< Of walking records, since the scene began.
} sp_population_stats;

/// All zeroes until play has begun.
sp_population_stats sp_population_stats_of(const sp_world *world);

extern const sp_function *const sp_population_functions[];
