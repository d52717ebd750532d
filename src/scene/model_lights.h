/// The lamps that a Mesh's model brings along, as transient children that go where its clips take their frames.
#pragma once

#include "ecs/schedule.h"

/// A system. In play, a new Mesh's lamps come half a second after it, which lets its model load meanwhile.
/// `tick` may be NULL between ticks.
void sp_model_lights_update(sp_world *world, const sp_tick *tick);
