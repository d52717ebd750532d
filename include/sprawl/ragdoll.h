/// Letting a character go limp (docs/ragdolls.md).
#pragma once

#include <sprawl/entity.h>

/// Throws a character as a ragdoll, at up to 60 m/s. One that is alive gets up again. Returns false, and does nothing,
/// if it is no character, sits in a vehicle or has no humanoid rig, or if too many are in the air.
SP_API bool sp_ragdoll_throw(sp_world *world, sp_entity character, sp_vec3 velocity);
