/// What stands where, so that nothing else is put there.
#pragma once

#include "model/region/grid.h"
#include "road/graph.h"

/// A rectangle on the plan.
typedef struct sp_lot {
    sp_vec2 centre;
    sp_vec2 forward; ///< Of unit length.
    sp_vec2 size;    ///< Its whole width, and its depth along `forward`.
} sp_lot;

/// A point of a lot's own space, in which its front is at +Z.
sp_vec2 sp_lot_point(const sp_lot *lot, double x, double z);
sp_region sp_lot_region(const sp_lot *lot);

static inline double sp_lot_yaw_deg(const sp_lot *lot)
{
    return sp_degrees(sp_yaw_of(lot->forward));
}

/// A zeroed one is empty.
typedef struct sp_clearance {
    SP_ARRAY(sp_lot) taken;
    sp_grid grid;
    sp_numbers near;
} sp_clearance;

void sp_clearance_take(sp_clearance *clearance, sp_lot lot);

/// Takes all that the roads pave.
void sp_clearance_take_roads(sp_clearance *clearance, const sp_road_graph *graph);

/// Lots that only touch do not count.
bool sp_clearance_is_free(sp_clearance *clearance, const sp_lot *lot);

void sp_clearance_deinit(sp_clearance *clearance);
