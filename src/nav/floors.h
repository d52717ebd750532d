/// The triangles that a tile's people stand on, kept since the mesh's own heights are only rough. Private to nav/.
/// Points are measured from the tile's origin.
#pragma once

#include "model/bounds.h"
#include "model/region/grid.h"

enum {
    SP_FLOOR_CELLS = 16, ///< Along each side of a tile.
};

typedef struct sp_floor {
    float x[3], y[3], z[3];
} sp_floor;

/// A zeroed one is empty.
typedef struct sp_floors {
    SP_ARRAY(sp_floor) list;
    sp_numbers by_cell;
    uint32_t cell_starts[SP_FLOOR_CELLS * SP_FLOOR_CELLS + 1];
} sp_floors;

/// Once all are listed, and before anything is asked.
void sp_floors_index(sp_floors *floors);
void sp_floors_deinit(sp_floors *floors);

/// That of the highest floor within a metre of a point's own; NAN if there is none.
double sp_floors_height(const sp_floors *floors, sp_vec3 point);

/// The height that all floors within a box, or a metre above or below it, have; NAN if they differ.
double sp_floors_level(const sp_floors *floors, const sp_bounds *within);
