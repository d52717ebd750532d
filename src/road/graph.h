/// All of a world's roads as one network, from which their meshes, colliders, lanes and sidewalks come.
/// It never changes once it is made, and so any thread may read it.
#pragma once

#include "ecs/world.h"
#include "model/region/grid.h"
#include "road/line.h"
#include "road/road.h"

/// Of a kerb, where it turns a corner.
#define SP_KERB_RADIUS 4.0

#define SP_CROSSING_WIDTH 3.0

/// One end of an edge.
typedef struct sp_road_end {
    uint32_t node;
    double setback;    ///< From the node to where the kerbs have finished turning.
    double stop;       ///< From the node to where the lanes end.
    bool has_crossing; ///< It starts at the setback.
    bool yields;       ///< Traffic that arrives here gives way.
    bool has_signal;
    double light_phase;
} sp_road_end;

/// A stretch of one road, from a junction or an end to the next.
typedef struct sp_road_edge {
    sp_line line;
    sp_road_end ends[2];
    sp_road_profile profile;
    char *texture, *sidewalk_texture; ///< Never NULL.
    sp_id road;
    bool is_hidden; ///< It is solid and used, but not drawn.
    sp_patch patch; ///< Round its centre line.
    uint64_t key;   ///< The same for as long as it is the same stretch of the same road.
    uint64_t hash;  ///< Of all that shapes it, its neighbours included.
} sp_road_edge;

/// An edge as it leaves a node.
typedef struct sp_road_arm {
    uint32_t edge;
    int end;
    sp_vec2 direction;
    sp_vec3 corner; ///< Where the sidewalk on its right meets that of the next arm.
} sp_road_arm;

typedef struct sp_road_node {
    sp_vec3 position;
    SP_ARRAY(sp_road_arm) arms; ///< Each is to the right of the one before. A node may have none.
    sp_junction junction;
} sp_road_node;

typedef struct sp_road_graph {
    SP_ARRAY(sp_road_edge) edges;
    SP_ARRAY(sp_road_node) nodes;
    sp_grid edge_grid;
    int kerb_side; ///< 1 if drivers have the kerb on their right, or else -1.
    int holders;
} sp_road_graph;

/// Of the world's Road and Junction components, as they are now.
sp_road_graph *sp_road_graph_create(const sp_world *world);

/// Both are for the thread that made it. It goes when it has been released once more than it has been held.
sp_road_graph *sp_road_graph_hold(sp_road_graph *graph);
void sp_road_graph_release(sp_road_graph *graph);

/// The edge whose paving is nearest to a point, within `reach` of its centre line; NULL if there is none.
const sp_road_edge *sp_road_graph_nearest(const sp_road_graph *graph, sp_vec3 point, double reach, sp_nearest *where);

/// Adds all that an edge paves, with the junctions at its ends.
void sp_road_add_paving(const sp_road_graph *graph, const sp_road_edge *edge, sp_region *region);

static inline const sp_road_edge *sp_arm_edge(const sp_road_graph *graph, const sp_road_arm *arm)
{
    return &graph->edges.items[arm->edge];
}

/// Turns a distance from one of an edge's ends into one from its start.
static inline double sp_edge_along(const sp_road_edge *edge, int end, double distance)
{
    return end == 0 ? distance : sp_line_length(&edge->line) - distance;
}

/// The side of its edge that is on an arm's right.
static inline int sp_arm_right(const sp_road_arm *arm)
{
    return arm->end == 0 ? 1 : -1;
}

/// From one arm rightwards to the next: above 0, and up to 2 pi.
double sp_arm_gap(const sp_road_arm *arm, const sp_road_arm *next);
