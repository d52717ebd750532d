/// Missions, one at a time (docs/missions.md). `world` may be any of the game's worlds, unless an entity comes with it.
/// A mission with no file in missions/ is run by these calls alone.
#pragma once

#include <sprawl/base.h>

typedef struct sp_world sp_world;

/// Fails if another is active.
SP_API bool sp_mission_start(sp_world *world, const char *mission, sp_error *err);

/// Each ends the active mission, if there is one, and clears away what it owns. `reason` may be NULL.
SP_API void sp_mission_pass(sp_world *world, int reward);
SP_API void sp_mission_fail(sp_world *world, const char *reason);

/// Starts the mission that failed last again, from its checkpoint. Fails if another has started since.
SP_API bool sp_mission_retry(sp_world *world, sp_error *err);

/// NULL if there is none. Borrowed until it ends.
SP_API const char *sp_mission_get_active(const sp_world *world);
SP_API bool sp_mission_is_completed(const sp_world *world, const char *mission);

/// True from its failure until it is passed.
SP_API bool sp_mission_has_failed(const sp_world *world, const char *mission);

/// These do nothing unless a mission is active. NULL clears the objective, and 0 seconds stop the timer.
SP_API void sp_mission_set_objective(sp_world *world, const char *text);
SP_API void sp_mission_set_timer(sp_world *world, double seconds, const char *reason);
SP_API double sp_mission_get_time_left(const sp_world *world);

/// Remembers the player's place and the mission's entities, for a retry or a loaded save to go back to.
SP_API void sp_mission_set_checkpoint(sp_world *world, const char *name);

/// The last one's name; "" before the first.
SP_API const char *sp_mission_get_checkpoint(const sp_world *world);

/// Has the entity cleared away when the active mission ends, or spares it.
SP_API void sp_mission_own(sp_world *world, sp_entity entity);
SP_API void sp_mission_keep(sp_world *world, sp_entity entity);

/// Says that the active mission cannot do without an entity, which may be the scene's. Going back to a checkpoint puts
/// it back too, and mends it if it is a vehicle.
SP_API void sp_mission_need(sp_world *world, sp_entity entity);

typedef enum sp_mission_turn {
    SP_MISSION_STARTED = 0, ///< Also at a checkpoint, after a retry or a load.
    SP_MISSION_PASSED = 1,
    SP_MISSION_FAILED = 2,
} sp_mission_turn;

typedef void sp_mission_fn(sp_world *world, const char *mission, sp_mission_turn turn, void *user);

/// Replaces the last callback; NULL removes it. It is called within a tick of each turn.
SP_API void sp_mission_on_turn(sp_world *world, sp_mission_fn *callback, void *user);
