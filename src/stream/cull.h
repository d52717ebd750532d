/// Which entities the engine is not drawing for now, and why. It changes no authored field.
#pragma once

#include "ecs/world.h"

typedef enum sp_cull_reason {
    SP_CULL_FAR = 1 << 0,
    SP_CULL_NEAR = 1 << 1,
    SP_CULL_HOURS = 1 << 2,
} sp_cull_reason;

/// The entity and its descendants are not drawn for as long as any reason applies.
void sp_cull_set(sp_world *world, sp_entity entity, sp_cull_reason reason, bool applies);
bool sp_cull_applies(const sp_world *world, sp_entity entity, sp_cull_reason reason);
