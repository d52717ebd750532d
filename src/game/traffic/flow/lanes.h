/// The network that traffic follows. Each link between waypoints is a lane, and so is each way through a junction.
/// How lanes cross, merge and lie side by side is found from their shapes alone, so any network will do.
#pragma once

#include "ecs/world.h"
#include "game/traffic/flow/oblong.h"
#include "model/region/grid.h"
#include "road/line.h"

#define SP_NO_NUMBER UINT32_MAX

/// A link that is any longer is left out, in metres.
#define SP_LONGEST_LANE 10000.0

/// A car's body lies along the way that its middle has come over this many metres, as one on real wheels does.
#define SP_TRAIL 2.8

/// From a stop line back to the middle of a car that waits at it.
#define SP_SETBACK 3.2

#define SP_GENTLE_BRAKING 1.5 // m/s²
#define SP_PACE_STEP 2.0      // m
#define SP_LEAST_TURN 0.6     // rad

/// Where the middle of a car may be, along a lane.
typedef struct sp_stretch {
    float from, to;
} sp_stretch;

/// A car within `own` may touch one within `theirs` of another lane.
typedef struct sp_conflict {
    uint32_t lane;
    sp_stretch own, theirs;
    bool has_priority; ///< The other lane has.
} sp_conflict;

typedef enum sp_prospect {
    SP_LEADS_ON,
    SP_LEADS_BACK, ///< Only to a turn in the road.
    SP_LEADS_NOWHERE,
} sp_prospect;

/// A car's right to a lane, for as far as its pass reaches.
typedef struct sp_claim {
    uint32_t car;
    double start; ///< What the car's odometer reads at the lane's start.
} sp_claim;

typedef struct sp_lane {
    // Every passing car reads these, so they share a cache line. Those marked + come from sp_lane_survey.
    double length;
    float speed_limit;
    float entry_pace;               ///< +
    float light_cycle, light_phase; ///< Of the light at its end. The cycle is 0 if there is none.
    uint32_t last_car, first_hazard;
    sp_stretch all_contested; ///< + From the first contested stretch to the last; both are -infinity for none.
    float shared_until;       ///< + Up to here it overlaps others that leave the same fork.
    uint32_t from;            ///< A fork.
    float *paces;             ///< + What its bends allow, every SP_PACE_STEP; NULL if that is the limit throughout.
    float turn;               ///< From its first direction to its last; above 0 is to the right.
    bool is_turn;             ///< It is a way through a junction.
    bool gives_way;           ///< Its cars slow down and look before they enter it.
    bool is_surveyed;
    bool is_blocked; ///< By something that does not move.

    double expected_until; ///< Till this time, a car is about to ask for it.
    double held_until;     ///< Till this time, it is kept for a car that has waited `held_seconds`.
    float held_seconds;
    float appeal; ///< How willingly it is chosen; 1 as a rule.
    SP_ARRAY(sp_claim) claims;

    uint32_t to; ///< A fork.
    sp_prospect prospect;
    bool is_placed;                  ///< It comes from a user's waypoint, and not a road's.
    bool is_too_tight;               ///< + No real car could steer round it.
    uint32_t beside[2];              ///< + On its left and its right.
    SP_ARRAY(sp_stretch) contested;  ///< + In order. A car enters one only with a pass. The first may start below 0.
    SP_ARRAY(sp_conflict) conflicts; ///< +
    sp_line line;
} sp_lane;

/// Where lanes end and others start.
typedef struct sp_fork {
    uint32_t first_exit, exit_count;   ///< Lanes.
    uint32_t first_entry, entry_count; ///< Places in `entries`.
    uint32_t leaving;                  ///< The flow's: how many cars are on its exits.
} sp_fork;

/// A few car lengths of a lane.
typedef struct sp_lane_piece {
    uint32_t lane;
    sp_stretch stretch;
    sp_vec3 middle;
} sp_lane_piece;

typedef struct sp_network {
    SP_ARRAY(sp_lane) lanes;
    SP_ARRAY(sp_fork) forks;
    sp_numbers entries;
    SP_ARRAY(sp_lane_piece) pieces;
    sp_grid grid;
    int kerb_side; ///< 1 if drivers have the kerb on their right, or else -1.
} sp_network;

/// From the world's waypoints. Links to themselves, and to what is no waypoint, are left out.
void sp_network_init(sp_network *network, const sp_world *world);
void sp_network_deinit(sp_network *network);

/// For sp_network_init: orders lanes that have only their lines, forks and rules, and works out all the rest.
void sp_network_complete(sp_network *network);

/// Compares a lane with those round it, which is put off until a car needs it.
void sp_lane_survey(sp_network *network, uint32_t number);

static inline sp_lane *sp_lane_surveyed(sp_network *network, uint32_t number)
{
    if (!network->lanes.items[number].is_surveyed) {
        sp_lane_survey(network, number);
    }
    return &network->lanes.items[number];
}

/// Beyond its ends, it runs straight on.
sp_vec3 sp_lane_point(const sp_lane *lane, double along);

/// What a car of that size covers there.
sp_oblong sp_lane_oblong(const sp_lane *lane, double along, double half_length, double half_width);

static inline double sp_lane_pace(const sp_lane *lane, double along)
{
    if (!lane->paces) {
        return lane->speed_limit;
    }
    double within = along < 0 ? 0 : along > lane->length ? lane->length : along;
    return lane->paces[(size_t)(within / SP_PACE_STEP)];
}

/// Whether a car there is further than `margin` from all of a surveyed lane's contested stretches.
bool sp_lane_is_open(const sp_lane *lane, double along, double margin);

/// Replaces `found` with the lanes that may come within `reach` of a point.
void sp_network_find(const sp_network *network, sp_vec3 point, double reach, sp_numbers *found);
