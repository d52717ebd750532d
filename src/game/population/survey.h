/// Finding all of a scene's buildings, in cells that are away too.
#pragma once

#include "building/building.h"
#include "nav/walkways.h"

typedef enum sp_use {
    SP_USE_HOME,
    SP_USE_WORK,
    SP_USE_VISIT,
    SP_USE_COUNT,
} sp_use;

/// A building, as far as those who come and go are concerned.
typedef struct sp_address {
    sp_id building;
    sp_vec3 door;
    sp_vec2 outwards;
    double room[SP_USE_COUNT]; ///< For how many people.

    sp_walk_spot spot; ///< These three are the census's: where its path meets the walkways of that version.
    uint32_t spot_version;
    bool has_spot;
} sp_address;

typedef SP_ARRAY(sp_address) sp_addresses;

/// Where someone stands who is about to go in.
static inline sp_vec3 sp_address_doorstep(const sp_address *address)
{
    return sp_vec3_add_scaled(address->door, sp_at_height(address->outwards, 0), 0.9);
}

typedef struct sp_survey sp_survey;

/// Of the scene as it is now. Workers read the cells.
sp_survey *sp_survey_start(const sp_world *world);

/// Waits for them, and appends what was found. It may be called once.
void sp_survey_finish(sp_survey *survey, sp_addresses *addresses);

/// `survey` may be NULL.
void sp_survey_destroy(sp_survey *survey);
