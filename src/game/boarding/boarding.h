/// Getting into and out of vehicles, on an sp_boarding_request.
#pragma once

#include "ecs/function.h"
#include "ecs/schedule.h"

typedef struct sp_vehicle_interaction {
    double search_radius;
    bool can_be_hijacked;
} sp_vehicle_interaction;

extern const sp_component sp_vehicle_interaction_component;

/// A system, after the physics step: answers requests, and carries everyone who is seated.
/// `tick` may be NULL between ticks.
void sp_boarding_update(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_boarding_functions[];
