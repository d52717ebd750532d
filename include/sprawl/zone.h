/// Named zones, and the territories of gangs. docs/zones.md has the rules. Gangs are named in any letter case.
#pragma once

#include <sprawl/entity.h>

/// The smallest NamedZone that holds a point, whatever its height; or the null entity.
SP_API sp_entity sp_zone_at(const sp_world *world, sp_vec3 point);

/// The one that the player is in, as of the last tick.
SP_API sp_entity sp_zone_current(const sp_world *world);

/// Its Name, or else its tag; "" for what is no zone. Borrowed until either changes.
SP_API const char *sp_zone_get_name(const sp_world *world, sp_entity zone);

/// Who holds the tile that a point is in; "" if nobody does. Borrowed until the next tick or change.
SP_API const char *sp_gang_get_owner(const sp_world *world, sp_vec3 point);

/// Gives that tile to a gang, or to nobody if `gang` is NULL or "". False if there is no such gang or point.
SP_API bool sp_gang_set_owner(sp_world *world, sp_vec3 point, const char *gang, sp_error *err);

SP_API int sp_gang_count_tiles(const sp_world *world, const char *gang);

/// Begins a war for that tile, whatever the player's reputation. False if no rival holds it, or a war is on.
SP_API bool sp_gang_start_war(sp_world *world, sp_vec3 point);

/// Calls it off, and the tile stays with its owner.
SP_API void sp_gang_stop_war(sp_world *world);

/// From 1; 0 in peace.
SP_API int sp_gang_get_wave(const sp_world *world);
