/// Characters as jointed bodies. The component holds the whole state; the bodies are transient, and made from it.
#pragma once

#include <sprawl/ragdoll.h>

#include "ecs/function.h"
#include "ecs/schedule.h"

enum {
    SP_MAX_FALLING_RAGDOLLS = 16,
};

typedef enum sp_ragdoll_state {
    SP_RAGDOLL_FALLING,
    SP_RAGDOLL_RESTING,
    SP_RAGDOLL_RISING,
} sp_ragdoll_state;

/// Its origin is at its joint, its Y runs along the bone, and its Z is the front.
typedef struct sp_limb {
    sp_vec3 position; ///< These two are along the character's axes, in metres.
    sp_quat rotation;
    sp_vec3 velocity, angular_velocity;
} sp_limb;

typedef struct sp_ragdoll {
    bool stays_down;
    sp_ragdoll_state state;
    double seconds, still_seconds;
    SP_ARRAY(sp_limb) limbs;
} sp_ragdoll;

extern const sp_component sp_ragdoll_component;

/// Ends in NULL.
extern const sp_function *const sp_ragdoll_functions[];

/// A system, before the physics step: throws those whom a vehicle or a blast has killed, and makes the bodies.
/// `tick` may be NULL between ticks, here and below.
void sp_ragdolls_pre_step(sp_world *world, const sp_tick *tick);

/// A system, after it: moves each character with its bodies, and lets it come to rest or get up.
void sp_ragdolls_post_step(sp_world *world, const sp_tick *tick);

/// A system, after animation: poses the models.
void sp_ragdolls_show(sp_world *world, const sp_tick *tick);

int sp_ragdolls_count_falling(const sp_world *world);
