/// The records of those residents whom the plan alone does not account for.
#pragma once

#include "game/population/plan.h"

enum {
    SP_OUTING_SHIFTS = 6, ///< One is seen to in each tick, so every record is stepped at 10 Hz.
};

typedef struct sp_outing {
    int resident;
    sp_resident_state state;
    sp_trip_purpose purpose;
    int from, to; ///< Addresses. Someone indoors is at `to`.
    sp_vec3 position;
    double pace;
    double stepped_at; ///< By the simulation's seconds.
    double began_at;   ///< By the population's hours.
    double wait; ///< Seconds: until they think of leaving, ask for a car, or are sent on again; or held at a door.

    /// For `clear` more metres, each moves them by `heading` and by `along_sign` along their way. So most steps read
    /// nothing but the record.
    sp_vec3 heading;
    double clear, along_sign;

    sp_walk_route route;
    uint32_t route_version; ///< That of the walkways, plus one; 0 if the route is to be found again.
    int leg;                ///< -1 on the way to the first, and the count after the last.
    double along;
    bool is_at_door; ///< They have not yet stepped out of `from`.
    bool has_arrived;

    bool has_lift;
    bool has_turned_back;
    int setbacks;
    double company_seconds; ///< Spent close to the player.
    sp_id entity;           ///< Or 0.
} sp_outing;

typedef SP_ARRAY(sp_outing) sp_outing_shift;

/// A zeroed one is empty.
typedef struct sp_outings {
    sp_outing_shift shifts[SP_OUTING_SHIFTS];
    sp_map places; ///< In their shift, by resident.
} sp_outings;

/// Both are borrowed until one is added or removed. The first gives NULL for someone who has none.
sp_outing *sp_outings_find(const sp_outings *outings, int resident);
sp_outing *sp_outings_add(sp_outings *outings, int resident);

/// The last of its shift takes its place.
void sp_outings_remove(sp_outings *outings, int resident);
void sp_outings_deinit(sp_outings *outings);

/// Finds the way from its position to its `to`. False if there is none.
bool sp_outing_find_route(sp_outing *outing, sp_census *census, const sp_walkways *walkways, sp_walk_search *search);

double sp_outing_route_length(const sp_outing *outing);

/// Where the rest of its route comes nearest to a point: how near, and after how many metres.
sp_nearest sp_outing_nearest_ahead(const sp_outing *outing, const sp_walkways *walkways, sp_vec2 point);

/// Points it straight at a goal.
void sp_outing_aim(sp_outing *outing, sp_vec3 goal);

/// Any thread may call it, for one whose route is of these walkways.
void sp_outing_walk(sp_outing *outing, const sp_census *census, const sp_walkways *walkways, double metres);
