/// Prefabs: scene files that are placed in a world as one entity (docs/scenes.md).
#pragma once

#include <sprawl/entity.h>

/// Makes an instance of the file at `path` in the project, and returns its root; on failure, the null entity, with
/// nothing left behind. `position` may be NULL. `changes` is NULL, or a JSON object with a "tag", components for the
/// root, and "Overrides" for the inner entities.
SP_API sp_entity sp_prefab_spawn(sp_world *world, const char *path, const sp_vec3 *position, const char *changes,
                                 sp_error *err);
