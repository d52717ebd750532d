/// Crossing the road: people ask before they step off the kerb, and drivers stop for those who have.
#pragma once

#include "ecs/world.h"

/// Unregistered. Someone has it from the moment that they step off the kerb until they reach `to`.
typedef struct sp_crosser {
    sp_vec3 to;
} sp_crosser;

extern const sp_component sp_crosser_component;

typedef bool sp_kerb_judge(sp_world *world, sp_vec3 from, sp_vec3 to);

/// Traffic offers its own.
void sp_kerb_set_judge(sp_world *world, sp_kerb_judge *judge);

/// Whether the lights and the traffic let someone start across now. True where there is no traffic.
/// It takes a few microseconds, so someone who waits should ask a few times a second.
bool sp_kerb_may_cross(sp_world *world, sp_vec3 from, sp_vec3 to);
