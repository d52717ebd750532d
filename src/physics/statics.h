/// What is solid and fixed, as triangles, for whatever is made from it.
#pragma once

#include "ecs/world.h"
#include "model/bounds.h"

/// One of the solids of a static body.
typedef struct sp_static_piece {
    sp_entity entity;
    size_t first, count; ///< Of its corners, three to a triangle, wound either way.
    bool is_convex;      ///< If so it is whole; of a mesh there is only what may reach into the box.
} sp_static_piece;

/// A zeroed one is empty.
typedef struct sp_statics {
    SP_ARRAY(sp_static_piece) pieces;
    SP_ARRAY(sp_vec3) corners;
} sp_statics;

/// Appends the static bodies that reach into a box and that would stop a body of layer 0, as of the last sync.
void sp_physics_gather_statics(const sp_world *world, const sp_bounds *within, sp_statics *statics);

/// The same from the components alone, in a world that physics has never been run on. It visits every entity.
void sp_physics_sketch_statics(sp_world *world, const sp_bounds *within, sp_statics *statics);

void sp_statics_deinit(sp_statics *statics);

typedef SP_ARRAY(sp_bounds) sp_static_changes;

/// Appends the places where static bodies have come, gone or moved since the last call. The first call starts the
/// record, so a world has one reader.
void sp_physics_take_static_changes(sp_world *world, sp_static_changes *changes);
