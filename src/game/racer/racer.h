/// A vehicle that races or flees from point to point, and heeds no rule of the road (docs/vehicles.md#racers).
#pragma once

#include "ecs/schedule.h"

extern const sp_component sp_racer_component;
extern const sp_type sp_racer_passed_event;

/// A system, after the physics sync and before vehicles act.
void sp_racers_update(sp_world *world, const sp_tick *tick);
