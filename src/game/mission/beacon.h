/// The glowing rings and arrows that show the player where to go. They are transient, and each lasts only as long as
/// something asks for it in every tick.
#pragma once

#include "ecs/schedule.h"

typedef struct sp_beacon {
    sp_vec3 position;
    double radius; ///< Of a ring that stands there; 0 for an arrow that points down at it.
    sp_color color;
} sp_beacon;

#define SP_MISSION_YELLOW                                                                                              \
    {                                                                                                                  \
        1, 0.78, 0.16, 1                                                                                               \
    }

/// An owner may have one beacon for each `purpose`.
void sp_beacon_show(sp_world *world, sp_id owner, const char *purpose, const sp_beacon *beacon);

/// A system, after all that shows them and before placement: removes those that nothing has asked for.
void sp_beacons_sweep(sp_world *world, const sp_tick *tick);
