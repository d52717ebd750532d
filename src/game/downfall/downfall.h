/// What harms a player besides weapons, and what follows a death or an arrest.
#pragma once

#include "ecs/function.h"
#include "game/door/door.h"

typedef enum sp_respawn_kind {
    SP_RESPAWN_HOSPITAL,
    SP_RESPAWN_POLICE,
    SP_RESPAWN_ANY,
} sp_respawn_kind;

typedef struct sp_respawn_point {
    sp_respawn_kind kind;
    bool enabled;
} sp_respawn_point;

extern const sp_component sp_respawn_point_component;

/// What one kind of downfall costs.
typedef struct sp_penalty {
    char *title;
    int fee;
    bool loses_weapons;
} sp_penalty;

typedef struct sp_respawn_settings {
    bool is_automatic;
    double delay;
    sp_penalty death, arrest;

    bool has_start;
    sp_spot start;
} sp_respawn_settings;

/// The "respawn" section of a scene.
extern const sp_resource sp_respawn_resource;

/// A system, after the doors: brings players down, and back.
void sp_downfall_update(sp_world *world, const sp_tick *tick);

/// A system, after the characters' post-step: harms players who are run over, and shakes the view of one who is hurt.
void sp_injuries_update(sp_world *world, const sp_tick *tick);

extern const sp_function *const sp_respawn_functions[];
