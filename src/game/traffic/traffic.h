/// The cars that drive by themselves (docs/traffic.md).
#pragma once

#include "core/problems.h"
#include "ecs/function.h"
#include "ecs/schedule.h"
#include "scene/debug_lines.h"

/// Where the car of a lift (game/common/lift.h) is. `car` is null while it is only a record. False if there is none.
bool sp_traffic_find_rider(const sp_world *world, int rider, sp_vec3 *position, sp_entity *car);

/// No car is further than this from the focus, in metres; 0 if the world has no traffic.
double sp_traffic_radius(const sp_world *world);
