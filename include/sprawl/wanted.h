/// The player's wanted level. docs/wanted.md has the rules.
#pragma once

#include <sprawl/entity.h>

/// As for a crime that was seen where the player is now. Points below 0 take some away. NaN is ignored.
SP_API void sp_wanted_add_points(sp_world *world, double points);
SP_API double sp_wanted_get_points(const sp_world *world);

/// From 0 to 6. Setting it gives the least points that earn that many.
SP_API int sp_wanted_get_stars(const sp_world *world);
SP_API void sp_wanted_set_stars(sp_world *world, int stars);

/// Clears it at once.
SP_API void sp_wanted_pay_n_spray(sp_world *world);

/// Takes one star away.
SP_API void sp_wanted_bribe(sp_world *world);
