/// Pickups. docs/pickups.md says what each type does.
#pragma once

#include <sprawl/entity.h>

/// Gives a pickup to anyone, from any distance. False if it is no pickup, has been collected, or is of no use to them.
SP_API bool sp_pickup_collect(sp_world *world, sp_entity pickup, sp_entity collector);

/// Slows time for that many seconds of the player's own, as an ADRENALINE pickup does. 0 ends it.
SP_API void sp_pickup_set_adrenaline(sp_world *world, double seconds);
SP_API double sp_pickup_get_adrenaline(const sp_world *world);
