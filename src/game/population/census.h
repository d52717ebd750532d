/// Who lives where, and what lies near to what. It stores buildings, and nothing for each resident.
#pragma once

#include "game/population/survey.h"

/// A square of the plan. Its addresses are [first, end).
typedef struct sp_quarter {
    int first, end;
} sp_quarter;

/// A zeroed one is empty.
typedef struct sp_census {
    sp_addresses addresses;                ///< By quarter, and then by id, so the order in which they came is lost.
    SP_ARRAY(double) totals[SP_USE_COUNT]; ///< The room in all of the addresses before each, and last in all.
    SP_ARRAY(sp_quarter) quarters;
    sp_map quarter_places; ///< In `quarters`, by the square's key.
    int residents;
} sp_census;

/// Makes sense of `addresses`, once they are all there.
void sp_census_index(sp_census *census);
void sp_census_deinit(sp_census *census);

/// Spreads that many residents over the homes; for 0, as many as they hold.
void sp_census_house(sp_census *census, int residents);

int sp_census_home_of(const sp_census *census, int resident);

/// These draw an address in proportion to its room, by a `chance` in [0, 1). Below 0 if none has any.
int sp_census_draw(const sp_census *census, sp_use use, double chance);
int sp_census_draw_near(const sp_census *census, sp_use use, sp_vec3 point, double chance);

/// Someone who lives near a point; or 0.
int sp_census_draw_neighbour(const sp_census *census, sp_vec3 point, double chance);

/// The room for all uses behind the doors within a radius.
double sp_census_room_within(const sp_census *census, sp_vec3 point, double radius);

/// Where the path from an address meets the walkways. False if they are too far from it.
bool sp_census_spot(sp_census *census, const sp_walkways *walkways, int address, sp_walk_spot *spot);
