/// Where new roads meet those that are there. Settle the document first.
#pragma once

#include "road/network.h"

typedef enum sp_snap_kind {
    SP_SNAP_NONE,
    SP_SNAP_END, ///< An open one.
    SP_SNAP_JOINT,
    SP_SNAP_SIDE,
} sp_snap_kind;

typedef struct sp_road_snap {
    sp_snap_kind kind;
    sp_vec3 point;
} sp_road_snap;

/// The nearest end or junction within reach on the plan, or else the middle of a road that the point is on, or else the
/// point itself. One road may be left out.
sp_road_snap sp_road_snap_point(const sp_world *world, sp_vec3 point, double reach, sp_id except);

/// The nearest place within reach where three roads or more meet; or NULL.
const sp_road_node *sp_road_junction_near(const sp_world *world, sp_vec3 point, double reach);

/// The entity whose Junction describes it; or the null entity.
sp_entity sp_road_junction_entity(const sp_world *world, const sp_road_node *node);

typedef struct sp_piece_fit {
    sp_vec3 position;
    double yaw_deg;
    sp_road_snap snap;
} sp_piece_fit;

/// Joins a piece to the open end that is nearest to a point, if one is near, and bends it towards the point. Each of
/// the `turns` joins it by another arm; or, where it is free, turns it by a quarter.
sp_piece_fit sp_road_fit_piece(const sp_world *world, const sp_road *piece, sp_vec3 point, int turns);

/// In whole degrees, for what faces +Z: towards a road nearby; and the way that traffic goes on that side of one.
double sp_road_yaw_towards(const sp_world *world, sp_vec3 point, double otherwise);
double sp_road_yaw_along(const sp_world *world, sp_vec3 point, double otherwise);
