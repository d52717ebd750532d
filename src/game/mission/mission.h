/// Which missions are active, passed and failed, and what the active one has set up (docs/missions.md).
/// script/missions.c runs a mission's Lua for as long as the state here says so.
#pragma once

#include <sprawl/mission.h>

#include "core/file.h"
#include "ecs/function.h"
#include "ecs/worlds.h"
#include "game/door/door.h"

/// Something that a mission cannot do without.
typedef struct sp_necessity {
    sp_id entity, interior;
    sp_value *rows; ///< Its tree as it was; NULL if it is only mended.
} sp_necessity;

typedef SP_ARRAY(sp_necessity) sp_necessities;

typedef struct sp_checkpoint {
    char *name;
    sp_id player, vehicle;
    sp_spot spot, way_out;
    double health, armor;
    int stars;
    sp_value *weapons;  ///< A table of rounds, by name.
    sp_value *entities; ///< A table of lists, by the id of their interior.
    sp_value *memory;   ///< The script's own.
    sp_necessities necessities;
} sp_checkpoint;

typedef enum sp_mission_phase {
    SP_MISSION_DORMANT,   ///< Nothing runs. An active mission that a file has given goes back to its checkpoint.
    SP_MISSION_RETURNING, ///< The player is being sent there.
    SP_MISSION_READY,     ///< Its script is to be started.
    SP_MISSION_RUNNING,
} sp_mission_phase;

typedef struct sp_missions {
    char *active;
    sp_names completed, failed;
    char *objective;
    double seconds_left;
    char *timer_reason;
    sp_checkpoint checkpoint;
    char *retry;          ///< The mission that the checkpoint is of, once it has failed.
    double offer_seconds; ///< For how much longer Interact retries it.
    bool awaits_respawn;
    sp_mission_phase phase; ///< No file has it, since none has the script's coroutine.
} sp_missions;

/// The "missions" section of a snapshot. It lasts from scene to scene.
extern const sp_resource sp_missions_resource;

static inline const sp_missions *sp_missions_of(const sp_world *world)
{
    return sp_resource_get(world, &sp_missions_resource);
}

typedef struct sp_mission_owned {
    bool is_remembered; ///< By checkpoints. Otherwise the script makes it again at each attempt.
} sp_mission_owned;

extern const sp_component sp_mission_owned_component;

/// sp_mission_own, with a say in whether checkpoints remember it.
void sp_mission_claim(sp_world *world, sp_entity entity, bool is_remembered);

/// sp_mission_set_checkpoint, with the script's memory, which is copied and may be NULL.
void sp_checkpoint_take(sp_world *world, const char *name, const sp_value *memory);

/// Makes entities again from a list of their rows, in place of their later selves.
void sp_checkpoint_restore(sp_world *world, const sp_value *rows);

/// For a new checkpoint: notes afresh what is needed and still whole, and the player's vehicle. One that is a mission's
/// start takes nothing over from the last.
void sp_necessities_renew(sp_world *world, bool is_start);

/// The first puts back those that are the scene's. The second mends all that are vehicles.
void sp_necessities_restore(sp_world *world);
void sp_necessities_mend(sp_world *world);

/// Keeps their cells from taking them away in the next tick.
void sp_necessities_hold(sp_world *world);

/// Puts back the checkpoint's entities in place of the mission's, and sends the player to its spot.
void sp_checkpoint_return(sp_world *world);

/// Once the player has arrived: seats them as they were.
void sp_checkpoint_seat_player(sp_world *world);

/// Then too: gives back the health, armour and rounds that they have lost since, and the wanted level that they had.
void sp_checkpoint_equip_player(sp_world *world);

/// Clears the place where a vehicle stands. Traffic goes, and any other vehicle that is not the mission's is pushed
/// along to a free space.
void sp_mission_make_room(sp_world *world, sp_entity vehicle);

/// Deletes what the mission owns. A vehicle that the player sits in is left to go as traffic does.
void sp_mission_clear_away(sp_world *world);

/// After Scene.Load: the checkpoint moves to where the player arrives, and a failed mission cannot be retried.
void sp_missions_enter_scene(sp_world *world);

/// A system: the timer, the objective, the player's downfall, and going back to a checkpoint.
void sp_missions_update(sp_world *world, const sp_tick *tick);

typedef struct sp_mission_news {
    char *mission;
    char *text;
    int reward;
} sp_mission_news;

/// Each is an sp_mission_news.
extern const sp_type sp_mission_started_event;
extern const sp_type sp_mission_passed_event;
extern const sp_type sp_mission_failed_event;

/// Calls the C callback for the tick's events.
void sp_missions_call_back(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_mission_functions[];
