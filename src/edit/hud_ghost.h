/// The built-in HUD as the UI editor shows it: faint, with sample readings, and less what the scene replaces.
#pragma once

#include "ecs/world.h"

/// Makes transient elements and returns their root, which the caller deletes once it has drawn them. Returns the null
/// entity if the scene has no player, or has turned the built-in HUD off.
sp_entity sp_hud_ghost_create(sp_world *world);
