/// A square city for the large workloads: terrain, a grid of streets, and blocks of buildings, props and cars.
#pragma once

#include "core/error.h"

#define SP_GRID_CITY_PITCH 125.0 ///< From one street to the next, in metres.

enum {
    SP_GRID_CITY_OBJECTS_A_BLOCK = 49,
};

/// Writes the scene and its cells. The car "Driven", with a camera, stands at the west end of the middle street.
bool sp_grid_city_write(const char *path, int blocks_a_side, sp_error *err);

/// The same blocks of buildings with only sidewalks between them, on a flat floor, with no skyline. A camera stands on
/// a sidewalk in the middle.
bool sp_grid_city_write_for_walking(const char *path, int blocks_a_side, sp_error *err);
