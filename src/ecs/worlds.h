/// The worlds of one game: an exterior, and the interiors that it owns. Any of them stands for all in these calls.
/// They have one copy of each resource that `is_shared`, and nothing else in common.
#pragma once

#include "ecs/world.h"

/// Adds an empty interior. It goes with the exterior, unless sp_world_destroy is called on it first.
sp_world *sp_worlds_add(sp_world *exterior);

sp_world *sp_worlds_exterior(const sp_world *world);

static inline bool sp_world_is_interior(const sp_world *world)
{
    return sp_worlds_exterior(world) != world;
}

/// The exterior comes first, and the interiors follow in the order added. NULL after the last.
sp_world *sp_worlds_after(const sp_world *world);

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be put in brackets.
#define SP_EACH_WORLD(each, world) for (sp_world *each = sp_worlds_exterior(world); each; each = sp_worlds_after(each))
// NOLINTEND(bugprone-macro-parentheses)

/// The one that is seen, heard and given the input. At first, and once that one has gone, it is the exterior.
sp_world *sp_worlds_shown(const sp_world *world);
void sp_worlds_show(sp_world *world);

/// 0 for the exterior. No two of its interiors ever have the same.
uint64_t sp_world_serial(const sp_world *world);
