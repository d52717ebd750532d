/// Showing the shapes that entities carry in their LsimRecord.
#pragma once

#include "ecs/schedule.h"
#include "formats/lsim/lsim.h"
#include "model/geometry.h"

/// Of its vertices, unplaced; empty if it has none.
sp_bounds sp_lsim_bounds_of(const sp_lsim_mesh *mesh, const char *version);

/// Its vertices in their order, with tangents, and each triangle once from either side. The caller deinits it.
sp_geometry sp_lsim_geometry_of(const sp_lsim_mesh *mesh, const char *version);

/// A system: gives each Mesh that names no file the model of its entity's record. `tick` may be NULL.
void sp_lsim_shapes_update(sp_world *world, const sp_tick *tick);
