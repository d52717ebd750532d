/// The way by road from one place to another, for those who need no lanes: a map's route, or a police car.
#pragma once

#include "road/graph.h"

typedef struct sp_way_request {
    sp_vec3 from, to;
    sp_vec2 heading; ///< Starting off against this counts as a longer way. It may be zero.
    bool obeys_one_ways;
} sp_way_request;

/// Replaces `way` with the shortest along the roads' middles, between the points on them that are nearest to the two
/// ends. False if either is over 500 m from a road, or no road joins them. `graph` may be NULL.
bool sp_road_find_way(const sp_road_graph *graph, const sp_way_request *request, sp_line *way);
