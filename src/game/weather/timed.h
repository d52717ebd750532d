/// What shows only at some hours of the clock.
#pragma once

#include "ecs/schedule.h"

typedef struct sp_timed {
    double hour_on, hour_off;
} sp_timed;

extern const sp_component sp_timed_component;

/// A system, after the weather. `tick` may be NULL.
void sp_timed_update(sp_world *world, const sp_tick *tick);
