/// All of a world's Sidewalk segments as one graph, to stroll along and to find routes in.
#pragma once

#include "ecs/schedule.h"
#include "model/region/grid.h"
#include "road/line.h"
#include "scene/debug_lines.h"

/// A stretch with no turning off it. A segment is cut wherever another's end joins it; a gap between
/// the two is a short way of its own.
typedef struct sp_walkway {
    sp_line line;
    uint32_t ends[2]; ///< The corners at its start and its finish.
    double width;
    bool is_crossing;
} sp_walkway;

typedef struct sp_walk_corner {
    sp_vec3 position;
    uint32_t first, count; ///< Of the ways that meet here, in `meetings`.
    uint32_t island;       ///< The same for all corners that can reach each other.
} sp_walk_corner;

/// What a search needs of a meeting.
typedef struct sp_walk_step {
    uint32_t corner; ///< At the way's other end.
    float cost;
} sp_walk_step;

/// It does not change between updates, so any thread may read it.
typedef struct sp_walkways {
    SP_ARRAY(sp_walkway) ways;
    SP_ARRAY(sp_walk_corner) corners;
    sp_numbers meetings;
    SP_ARRAY(sp_walk_step) steps; ///< One for each of `meetings`.
    sp_grid way_grid;
    uint32_t version; ///< When it changes, the numbers of ways and corners are stale.
} sp_walkways;

/// A system, after the map: makes the graph afresh if a Sidewalk has changed or moved. `tick` may be NULL.
void sp_walkways_update(sp_world *world, const sp_tick *tick);

/// Never NULL, but perhaps empty.
const sp_walkways *sp_walkways_of(const sp_world *world);

typedef struct sp_walk_spot {
    uint32_t way;
    double along;
} sp_walk_spot;

/// The nearest spot that is not on a crossing. False if there is none within `reach`.
bool sp_walkways_nearest(const sp_walkways *walkways, sp_vec3 point, double reach, sp_walk_spot *spot);

/// Part of a route. It runs backwards along its way if `to` is less than `from`.
typedef struct sp_walk_leg {
    uint32_t way;
    double from, to;
} sp_walk_leg;

typedef SP_ARRAY(sp_walk_leg) sp_walk_route;

/// Room for searches, one for each thread. A zeroed one is ready.
typedef struct sp_walk_search {
    struct sp_walk_search_state *state;
} sp_walk_search;

void sp_walk_search_deinit(sp_walk_search *search);

/// Replaces `route` with the shortest one, counting a crossing as a little longer. False if there is none.
bool sp_walkways_route(const sp_walkways *walkways, sp_walk_search *search, sp_walk_spot from, sp_walk_spot to,
                       sp_walk_route *route);

/// Appends the ways within some distance of a point.
void sp_walkways_debug_lines(const sp_world *world, sp_vec3 centre, double reach, sp_debug_lines *lines);
