/// The waypoints and sidewalks of the road graph, as entities. Private to this folder.
#pragma once

#include "road/graph.h"

/// Makes one transient entity with the edge's Sidewalk, whose children are the waypoints of its lanes.
sp_entity sp_routes_spawn(sp_world *world, const sp_road_graph *graph, const sp_road_edge *edge);
