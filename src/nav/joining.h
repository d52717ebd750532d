/// Making the graph of walkways from loose segments. Private to this folder.
#pragma once

#include "nav/walkways.h"
#include "road/graph.h"

/// Of the grids that find segments and ways.
#define SP_WALKWAY_CELL_SIZE 32.0

/// What a crossing adds to a route, in metres: the wait at the kerb.
#define SP_CROSSING_COST 6.0

/// A Sidewalk's segment, in the world.
typedef struct sp_strip {
    sp_line line;
    double width;
    bool is_crossing, is_made_by_road;
} sp_strip;

typedef SP_ARRAY(sp_strip) sp_strips;

/// Fills an empty graph. `roads` may be NULL.
void sp_walkways_join(sp_walkways *walkways, const sp_strips *strips, const sp_road_graph *roads);

/// The nearest point of a line, with heights counted, between two distances along it.
sp_nearest sp_line_nearest_in_space(const sp_line *line, sp_vec3 point, double from, double to);
