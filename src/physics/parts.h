/// Colliders as the parts of a body. Private to this folder.
#pragma once

#include "physics/mirror.h"

/// Which of an entity's colliders are wanted, and what a mesh then becomes.
typedef enum sp_parts_use {
    SP_PARTS_STILL,   ///< The solid ones; triangles.
    SP_PARTS_DYNAMIC, ///< The solid ones; a hull.
    SP_PARTS_TRIGGER, ///< The triggers; a hull.
} sp_parts_use;

/// Appends the entity's colliders, as they are when it has that pose.
void sp_parts_add(sp_world *world, sp_entity entity, const sp_pose *pose, sp_parts_use use, sp_parts *parts);

/// Appends a box, sphere or capsule.
void sp_parts_add_solid(sp_parts *parts, sp_shape shape, sp_vec3 centre, sp_quat rotation);

/// Returns the centre of the parts' volume, and makes their frames relative to it. There must be at least one.
sp_vec3 sp_parts_centre(sp_parts *parts);

bool sp_parts_equal(const sp_parts *a, const sp_parts *b);

/// A body holds its parts' meshes for as long as it has them.
void sp_parts_hold_meshes(const sp_parts *parts);
void sp_parts_release_meshes(const sp_parts *parts);

/// The geometry of the entity's MeshCollider, borrowed until it changes. NULL, with a warning, if it has none.
const sp_bullet_mesh *sp_collision_mesh_of(sp_world *world, sp_entity entity);

/// Counts three corners to a triangle.
sp_vec3 sp_collision_mesh_corner(const sp_bullet_mesh *mesh, size_t index);
