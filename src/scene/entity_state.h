/// An entity as a save or a checkpoint holds it.
#pragma once

#include "ecs/world.h"

/// Its row in a snapshot, less the fields that are only worked out on demand. It borrows from the world.
sp_value sp_entity_state(const sp_world *world, sp_entity entity, sp_arena *arena);
