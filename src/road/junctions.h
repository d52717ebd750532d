/// Private to this folder.
#pragma once

#include "road/graph.h"

/// Orders each node's arms, and works out setbacks, crossings, signals and who yields.
void sp_junctions_lay_out(sp_road_graph *graph);

/// Makes each edge level where it is part of a junction, and then finds the sidewalks' corners.
void sp_junctions_level(sp_road_graph *graph);
