/// Where the player is and what they can see, for features that keep only the near part of the world alive.
#pragma once

#include "ecs/schedule.h"

/// A change of the clock by more hours than this in one tick is a cut.
#define SP_LEAST_HOUR_JUMP 0.5

typedef struct sp_surroundings {
    bool exists;   ///< There is a player or a view. Without one, nothing is near.
    sp_vec3 focus; ///< The player; or the eye, if there is no player or the eye is far from them.
    sp_vec3 eye, forward;
    double half_angle; ///< Of a cone round `forward` that holds the picture of any window.
    double hour;

    /// The scene has just begun, or the place or the hour has jumped. In this tick, things may come and go in view.
    bool has_cut;
} sp_surroundings;

/// Unregistered.
extern const sp_resource sp_surroundings_resource;

static inline const sp_surroundings *sp_surroundings_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_surroundings_resource);
}

/// Called once a tick, before any feature asks. `player` may be null.
void sp_surroundings_follow(sp_world *world, sp_entity player, double hour);

/// Whether a ball might be seen, however far off: it is in the cone, and no one fixed thing hides all of it.
/// False in a tick that has a cut, and in a world that is not shown.
bool sp_is_in_view(const sp_world *world, sp_vec3 centre, double radius);
