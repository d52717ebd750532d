/// The assets that a world's components name. Animation, physics and the renderer share them.
#pragma once

#include "asset/assets.h"
#include "ecs/world.h"

/// Lends the world a project's assets, before its first tick. They must outlast it.
void sp_world_use_assets(sp_world *world, sp_assets *assets);

/// A world that was lent none gets its own, of the current folder. Loading an asset is no change to the world.
sp_assets *sp_world_assets(const sp_world *world);

/// Waits for the model at `path`, and borrows it as sp_assets_model does. NULL for an empty path.
const sp_model *sp_world_model(const sp_world *world, const char *path);

/// True once after each reload of assets, for a follower that keeps `seen`.
bool sp_world_assets_changed(const sp_world *world, uint32_t *seen);
