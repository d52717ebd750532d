/// Keeping all that comes from roads in step with them.
#pragma once

#include "ecs/function.h"
#include "ecs/schedule.h"
#include "road/graph.h"
#include "scene/debug_lines.h"

/// A system, after placement. A change makes the graph afresh, but rebuilds only the tiles, waypoints and sidewalks
/// that then differ. `tick` may be NULL between ticks.
void sp_roads_update(sp_world *world, const sp_tick *tick);

/// Borrowed until the next update; NULL while the world has no roads.
const sp_road_graph *sp_roads_graph(const sp_world *world);

/// The road whose paving a point is on or near; the null entity if there is none.
sp_entity sp_road_at(const sp_world *world, sp_vec3 point);

extern const sp_function *const sp_road_functions[];
