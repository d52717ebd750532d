/// Doors, and where they lead (docs/interiors.md).
#pragma once

#include "core/problems.h"
#include "ecs/function.h"
#include "ecs/schedule.h"

#define SP_USUAL_FADE_SECONDS 0.8
#define SP_LONGEST_FADE_SECONDS 60

typedef enum sp_door_opening {
    SP_DOOR_INTERACT,
    SP_DOOR_WALK_IN,
} sp_door_opening;

typedef struct sp_door {
    char *interior;
    sp_id target;
    sp_door_opening opening;
    double reach;
    char *prompt;
    bool locked, takes_vehicles, is_refuge;
    double fade_seconds;
    sp_vec3 arrival;
    double arrival_yaw_deg;
    bool is_occupied;
} sp_door;

extern const sp_component sp_door_component;

/// No data: UI that has it does not follow the player to another world.
extern const sp_component sp_stays_behind_component;

/// A place to stand, in one of the game's worlds.
typedef struct sp_spot {
    sp_id interior; ///< 0 for the exterior.
    sp_vec3 position;
    double yaw_deg;
} sp_spot;

/// Where those who arrive by a door stand. For any other entity, its own place.
sp_spot sp_spot_of(const sp_world *world, sp_entity entity);

/// Where one arrives in `to` from `from`: by the first door that leads back, or else by the first door of an
/// interior, or else at the origin.
sp_spot sp_spot_of_entry(const sp_world *to, const sp_world *from);

/// The world that a door leads to. NULL if that is missing, or if it leads nowhere.
sp_world *sp_door_destination(const sp_world *world, const sp_door *door, sp_error *err);

/// Loads the door's Target, if that is in a cell that is away. Pointers to components do not last through it.
void sp_door_fetch_target(sp_world *world, sp_entity entity);

/// Reports the world's doors that lead nowhere. `name` stands for it in messages.
void sp_doors_check(const sp_world *world, const char *name, sp_problems *problems);

/// A system, after all that draws on the screen but the UI: works the doors of the world that is shown, moves a fade
/// on, and draws that or a prompt.
void sp_doors_update(sp_world *world, const sp_tick *tick);

/// Counts the player as having stood all along where it is now, so that arriving at a door does not open it.
void sp_doors_settle(sp_world *world);

typedef struct sp_door_event {
    sp_id door, entity;
} sp_door_event;

/// Both are an sp_door_event.
extern const sp_type sp_door_used_event;
extern const sp_type sp_door_locked_event;

extern const sp_function *const sp_interior_functions[];
