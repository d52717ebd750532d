/// A square city for the streaming and population workloads: terrain, a grid of streets, and blocks of buildings, props
/// and cars.
#pragma once

#include "core/error.h"

#define SP_GRID_CITY_PITCH 125.0 ///< From one street to the next, in metres.

enum {
    SP_GRID_CITY_OBJECTS_A_BLOCK = 49,
};

typedef enum sp_grid_city_kind {
    SP_GRID_CITY_WHOLE,
    SP_GRID_CITY_BARE, ///< Streets and buildings: no terrain, props, parked cars or skyline.
} sp_grid_city_kind;

/// Writes the scene and its cells. The car "Driven", with a camera, stands at the west end of the middle street.
bool sp_grid_city_write(const char *path, int blocks_a_side, sp_grid_city_kind kind, sp_error *err);
