/// The town's plan, in metres. It is the same for every seed.
#pragma once

#include "asset/painted/facades.h"

enum {
    SP_TOWN_BLOCKS = 4, ///< Along each side.
};

#define SP_TOWN_PITCH 56.0      ///< From one street's centre line to the next.
#define SP_TOWN_ROAD_WIDTH 12.0 ///< Two lanes, with room to park beside each.
#define SP_TOWN_LANE_WIDTH 3.6
#define SP_TOWN_PAVEMENT_WIDTH 4.0 ///< With its kerb.
#define SP_TOWN_KERB_HEIGHT 0.15

/// From a block's centre to its kerbs, and to its house fronts.
#define SP_TOWN_TO_KERB ((SP_TOWN_PITCH - SP_TOWN_ROAD_WIDTH) / 2)
#define SP_TOWN_TO_FRONT (SP_TOWN_TO_KERB - SP_TOWN_PAVEMENT_WIDTH)

/// From the town's centre to the far kerb of the outermost streets.
#define SP_TOWN_TO_EDGE ((SP_TOWN_BLOCKS * SP_TOWN_PITCH + SP_TOWN_ROAD_WIDTH) / 2)

/// From a street's centre line to the middle of a parked car.
#define SP_TOWN_TO_PARKING 4.85

/// Both face +Z, with the park on their right and shops across the street.
#define SP_TOWN_PLAYER_X (-7.5)
#define SP_TOWN_PLAYER_Z (-43.0)
#define SP_TOWN_TAXI_X (-SP_TOWN_TO_PARKING)
#define SP_TOWN_TAXI_Z (-31.0)

/// The X or Z of a centre line; `index` runs from 0 to SP_TOWN_BLOCKS.
static inline double sp_town_street_line(int index)
{
    return (index - SP_TOWN_BLOCKS / 2.0) * SP_TOWN_PITCH;
}

/// The X or Z of the blocks that lie between street `index` and the next.
static inline double sp_town_block_centre(int index)
{
    return sp_town_street_line(index) + SP_TOWN_PITCH / 2;
}
