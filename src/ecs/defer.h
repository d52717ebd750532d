/// Structural changes that wait until the running system has finished, so that its queries and pointers stay valid.
/// They apply in the order asked; one whose entity has gone by then does nothing.
#pragma once

#include "ecs/world.h"

/// Copies `value` now; NULL stands for the defaults.
void sp_defer_add(sp_world *world, sp_entity entity, const sp_component *component, const void *value);
void sp_defer_remove(sp_world *world, sp_entity entity, const sp_component *component);
void sp_defer_delete(sp_world *world, sp_entity entity);

/// Applies what is waiting. The schedule calls it after each system.
void sp_defer_flush(sp_world *world);
