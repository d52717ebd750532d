/// What the weather does to those who are out in it.
#pragma once

#include "ecs/world.h"

/// Both are 1 when it is dry.
typedef struct sp_conditions {
    double pace; ///< Multiplies the player's speed on foot.
    double grip; ///< Multiplies every tyre's.
} sp_conditions;

/// Unregistered: the weather works it out afresh in each tick.
extern const sp_resource sp_conditions_resource;

static inline const sp_conditions *sp_conditions_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_conditions_resource);
}
