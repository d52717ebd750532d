/// Where an entity is, relative to its parent.
#pragma once

#include "ecs/world.h"

/// No coordinate in a file or from a script may be further than this from the origin, in metres.
#define SP_WORLD_LIMIT 1e9

/// Tracked: write it through sp_modify.
typedef struct sp_transform {
    sp_pose local;
    sp_vec3 typed_rotation_deg; ///< What Rotation was last set to; shown for as long as it matches `local`.
} sp_transform;

extern const sp_component sp_transform_component;

/// The entity's pose in the world, worked out from its ancestors now. The identity if it has no Transform.
sp_pose sp_transform_world_pose(const sp_world *world, sp_entity entity);
sp_vec3 sp_transform_world_position(const sp_world *world, sp_entity entity);

/// Set the local transform so that the entity comes to be there in the world.
void sp_transform_set_world_position(sp_world *world, sp_entity entity, sp_vec3 position);
void sp_transform_set_world_rotation(sp_world *world, sp_entity entity, sp_quat rotation);
