/// Interiors, and the doors between them. Each interior is a world of its own. An entity that changes worlds keeps its
/// id, but not its handle: find it again with sp_entity_find_by_id.
///
/// `world` may be any of the game's worlds, unless an entity comes with it. An interior is named by its Name or its ID,
/// and the exterior by NULL. Nothing moves until the end of the tick, or between ticks of the next.
#pragma once

#include <sprawl/base.h>

typedef struct sp_world sp_world;

/// NULL if there is none of that name.
SP_API sp_world *sp_interior_get_world(const sp_world *world, const char *interior, sp_error *err);

/// The name of this world, and of the one that the player is in. They last as long as the scene.
SP_API const char *sp_interior_get_name(const sp_world *world);
SP_API const char *sp_interior_get_current(const sp_world *world);

/// Fades out, takes the player in by the interior's way out, and fades in. The fade takes `seconds` in all.
SP_API bool sp_interior_enter(sp_world *world, const char *interior, double seconds, sp_error *err);

/// The same back to where the player came in. Outside, it does nothing.
SP_API bool sp_interior_leave(sp_world *world, double seconds, sp_error *err);

/// Whether a fade is under way, during which the player's input is ignored.
SP_API bool sp_interior_is_fading(const sp_world *world);

/// Moves any entity, with its descendants and with no fade. With no `position`, it arrives at the door.
SP_API bool sp_interior_send(sp_world *world, sp_entity entity, const char *interior, const sp_vec3 *position,
                             sp_error *err);

/// Takes an entity of the door's world through it, from any distance and even if it is locked.
SP_API bool sp_door_use(sp_world *world, sp_entity door, sp_entity entity, sp_error *err);
