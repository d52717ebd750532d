/// Putting another scene into a world that goes on.
#pragma once

#include "core/problems.h"
#include "ecs/world.h"

/// Deletes every entity that a file would hold, with its descendants. What their removal hooks make is left.
void sp_scene_clear(sp_world *world);

/// Reads a scene's values into a cleared world, and forgets the last one's effects and view. Each section starts from
/// its defaults, but for the `lasting` ones, which end in NULL: those stay as they are, whatever the file says.
/// After an error, the world has none of the scene's entities.
bool sp_scene_replace(sp_world *world, const sp_value *root, const char *name, const sp_resource *const *lasting,
                      sp_problems *problems, sp_error *err);
