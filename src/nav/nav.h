/// Where people can walk, off the sidewalks too: tiles of a navigation mesh, made from whatever is solid and fixed.
/// A tile is made when something asks for it, and again when what it was made from changes. It is built on a worker,
/// and takes effect a fixed number of ticks later, so the world never depends on threads.
#pragma once

#include "ecs/function.h"
#include "ecs/schedule.h"
#include "road/road.h"
#include "scene/debug_lines.h"

/// A system, after physics has synced.
void sp_nav_update(sp_world *world, const sp_tick *tick);

/// Asks for the tiles within `reach` of a point. They stay for some seconds after they were last asked for.
void sp_nav_want(sp_world *world, sp_vec3 point, double reach);

/// For a world that is being edited, and so has no ticks: builds the tiles near a point at once, and drops the rest.
/// `revision` must change whenever the world does.
void sp_nav_preview(sp_world *world, sp_vec3 point, uint64_t revision);

/// Changes whenever a tile does.
uint32_t sp_nav_version(const sp_world *world);

typedef enum sp_path_status {
    SP_PATH_FOUND,
    SP_PATH_PARTIAL, ///< It ends as near to the goal as can be reached, or is the next part of a long way.
    SP_PATH_WAITING, ///< The tiles have been asked for; try again in a few ticks.
    SP_PATH_NONE,    ///< There is no ground at the start.
} sp_path_status;

/// Replaces `corners` with those to walk to in turn, the last being the end. It asks for the tiles that it needs.
/// After SP_PATH_PARTIAL, ask again from the end: the goal is out of reach only once that brings it no nearer.
sp_path_status sp_nav_find_path(sp_world *world, sp_vec3 from, sp_vec3 to, sp_points *corners);

/// A place on the mesh. A zeroed `polygon`, or one whose tile has been replaced, is looked up again from `position`.
typedef struct sp_nav_spot {
    sp_vec3 position;
    uint64_t polygon;
} sp_nav_spot;

/// Moves the spot towards a point near it, sliding along walls, and gives it the ground's height. False, with the spot
/// unchanged, if there is no mesh under it. Any thread may call it, between updates. It keeps the tile wanted.
bool sp_nav_slide(const sp_world *world, sp_nav_spot *spot, sp_vec3 to);

typedef struct sp_nav_stats {
    int tiles, waiting, polygons;
    uint64_t built; ///< Since the world began.
    size_t bytes;
} sp_nav_stats;

sp_nav_stats sp_nav_stats_of(const sp_world *world);

/// Ends in NULL.
extern const sp_function *const sp_nav_functions[];

/// Appends the outlines of the polygons within some distance of a point.
void sp_nav_debug_lines(const sp_world *world, sp_vec3 centre, double reach, sp_debug_lines *lines);
