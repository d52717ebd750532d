/// Building the roads of one square of the plan. Private to this folder.
///
/// What is paved comes from uniting and subtracting the roads' outlines, so junctions of any angle, and roads that
/// overlap, leave no hole. Its height is one smooth field, so they leave no step.
#pragma once

#include "built/structure.h"
#include "road/graph.h"

#define SP_ROAD_TILE_SIZE 128.0

/// A road has a say in the tiles that come this near to its paving.
#define SP_ROAD_INFLUENCE 16.0

typedef enum sp_road_detail {
    SP_ROAD_NEAR, ///< Solid, with kerbs, all markings and real lamps and trees.
    SP_ROAD_MIDDLE,
    SP_ROAD_FAR,
} sp_road_detail;

/// One layer of a tile. Its points are measured from the tile's corner.
typedef struct sp_road_tile {
    const sp_road_graph *graph;
    SP_ARRAY(const sp_road_edge *) edges; ///< Of every layer.
    sp_vec2 origin;
    sp_road_detail detail;
    int layer;
    sp_structure *structure;

    sp_region paved, carriageway, sidewalk; ///< They reach a little beyond the tile.
    sp_region approaches, approach_lanes;   ///< What other layers pave where they lead on to this one, and drive on.

    double step;
    bool is_flat;
    struct sp_road_level *lattice;
} sp_road_tile;

typedef struct sp_road_level {
    double road, kerb; ///< The height of the road, and of a sidewalk above it.
} sp_road_level;

static inline sp_vec2 sp_tile_point(const sp_road_tile *tile, sp_vec3 point)
{
    return sp_vec2_sub(sp_on_plan(point), tile->origin);
}

static inline bool sp_tile_holds(sp_vec2 point)
{
    return point.x >= 0 && point.x < SP_ROAD_TILE_SIZE && point.y >= 0 && point.y < SP_ROAD_TILE_SIZE;
}

static inline bool sp_tile_owns(const sp_road_tile *tile, const sp_road_edge *edge)
{
    return sp_road_layer(&edge->profile) == tile->layer;
}

/// The stretch of an edge that may matter to the tile. False if none does.
bool sp_tile_stretch(const sp_road_tile *tile, const sp_road_edge *edge, double *from, double *to);

/// Fills in the regions.
void sp_tile_outline(sp_road_tile *tile);

/// The part of the plan that an edge paves, with a margin.
sp_region sp_tile_edge_outline(const sp_road_tile *tile, const sp_road_edge *edge, double margin);

void sp_tile_lattice_init(sp_road_tile *tile);
sp_road_level sp_tile_level(sp_road_tile *tile, sp_vec2 point);

/// Covers the part of a region that is in the tile, in the finish that is in use.
void sp_tile_cover(sp_road_tile *tile, const sp_region *region, bool is_raised);

/// The same for one convex face, wherever it is, `lift` above the road. It is not solid.
void sp_tile_paint(sp_road_tile *tile, const sp_vec2 *corners, size_t count, double lift);

void sp_tile_mark(sp_road_tile *tile);
void sp_tile_furnish(sp_road_tile *tile);

/// Builds every layer. Only the members before `layer`, and `structure`, need be set.
void sp_tile_build(sp_road_tile *tile);
