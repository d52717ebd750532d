/// The people who live in the scene's buildings. Each has a number, from 1 to the count. Any of a game's worlds will do
/// in these calls.
#pragma once

#include <sprawl/entity.h>

typedef enum sp_resident_state {
    SP_RESIDENT_INDOORS = 0,
    SP_RESIDENT_WALKING = 1,
    SP_RESIDENT_RIDING = 2,
    SP_RESIDENT_DEAD = 3,
} sp_resident_state;

/// Why someone is where they are, or is going where they are going.
typedef enum sp_trip_purpose {
    SP_TRIP_HOME = 0,
    SP_TRIP_WORK = 1,
    SP_TRIP_LUNCH = 2,
    SP_TRIP_SHOPPING = 3,
    SP_TRIP_LEISURE = 4,
    SP_TRIP_ERRAND = 5,
} sp_trip_purpose;

enum {
    SP_RESIDENT_NAME_SIZE = 48,
};

/// Each place is the ground just outside a building's front door.
typedef struct sp_resident_info {
    char name[SP_RESIDENT_NAME_SIZE];
    sp_vec3 home, workplace;
    bool has_workplace;
    sp_resident_state state;
    sp_trip_purpose purpose;
    sp_vec3 position;
    sp_vec3 destination; ///< Of someone indoors, where they are.
    sp_entity entity;    ///< In the exterior. Null unless they are near the player, or have been kept.
} sp_resident_info;

/// The dead are counted too.
SP_API int sp_population_count(sp_world *world);

/// The number of the resident that an entity is; 0 if it is none. A nameless Ambient NPC on foot becomes one now.
SP_API int sp_population_who(sp_world *world, sp_entity entity);

SP_API bool sp_population_describe(sp_world *world, int resident, sp_resident_info *info, sp_error *err);

/// Someone who is watched is an entity whenever they are outdoors near the player, however full the street is.
SP_API bool sp_population_watch(sp_world *world, int resident, bool is_watched, sp_error *err);

/// Takes the census again, after buildings have been added or removed. Numbers may then stand for other people.
SP_API void sp_population_recount(sp_world *world);
