/// Private to this folder.
#pragma once

#include "ecs/world.h"

/// Gives a MeshCollider to each entity whose model asks for one, and takes it back when that is no longer so.
/// Returns whether assets have been reloaded since the last call.
bool sp_model_colliders_follow(sp_world *world);
