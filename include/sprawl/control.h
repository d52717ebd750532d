/// Taking the controls from the player, as a cutscene does. Meanwhile the player is not harmed.
#pragma once

#include <sprawl/base.h>

typedef struct sp_world sp_world;

/// It lasts until it is unlocked, the scene changes or a save is loaded. Unlocking does not free a cutscene's lock.
SP_API void sp_control_set_locked(sp_world *world, bool is_locked);

/// Whether anything has taken the controls.
SP_API bool sp_control_is_locked(const sp_world *world);
