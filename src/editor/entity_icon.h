/// Telling entities apart at a glance.
#pragma once

#include "ecs/world.h"

/// For the most telling of its components.
const char *sp_entity_icon(const sp_world *world, sp_entity entity);

/// Its tag, or something to show in place of none.
const char *sp_entity_title(const sp_world *world, sp_entity entity);
