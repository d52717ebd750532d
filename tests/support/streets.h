/// What must hold of any town's streets, measured.
#pragma once

#include "support/world.h"

typedef struct test_lanes {
    int waypoints, dead_ends;
    int in_main_network;  ///< The largest set in which each can reach all the others.
    sp_entities stranded; ///< The dead ends. The caller deinits them.
} test_lanes;

/// Fails if a waypoint names one that is not there.
test_lanes test_measure_lanes(const sp_world *world);

/// The share of the sidewalks' length that is in the largest joined set.
double test_share_of_sidewalks_joined(const sp_world *world);

/// The most square metres of road and sidewalk that any one building covers.
double test_most_road_built_on(const sp_world *world);

typedef struct test_surface {
    int samples;
    int holes; ///< Where a lane has no road under it, or the ground or a building comes first.
    int steps; ///< Where it rises or falls by more than a slope of one in four would.
    sp_vec3 first_fault;
} test_surface;

/// Drops a ray every 25 cm along every lane and turn.
test_surface test_probe_roads(sp_world *world);

/// Fails, and says where, if that finds a hole or a step.
void test_check_roads_are_whole(sp_world *world, const char *what);
