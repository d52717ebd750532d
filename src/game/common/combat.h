/// What anything may ask of the weapons, and how the player's downfall is told.
#pragma once

#include "ecs/world.h"

/// One round from something that holds no weapon: a helicopter's gun, or a jet's. It flies from `from` through `to`
/// until it hits something, and is seen, heard and felt as any other shot.
typedef struct sp_gunfire {
    sp_id source;
    sp_vec3 from, to;
    double damage;
} sp_gunfire;

extern const sp_type sp_gunfire_event;

/// An explosion, with its fire, its sound, its push and its harm to people and vehicles.
typedef struct sp_blast {
    sp_id source;
    sp_vec3 position;
    double radius;
} sp_blast;

extern const sp_type sp_blast_event;

typedef struct sp_downfall {
    sp_id player;
    bool is_arrest; ///< Otherwise death.
} sp_downfall;

/// All are an sp_downfall. The first asks for an arrest. The second is sent as the player dies or is arrested, and the
/// third some seconds later, when they are back on their feet elsewhere.
extern const sp_type sp_arrest_event;
extern const sp_type sp_player_down_event;
extern const sp_type sp_respawned_event;

/// On a player from PlayerDown until Respawned. They have no control meanwhile.
typedef struct sp_down {
    bool is_arrest;
    double seconds;
    bool is_leaving; ///< The picture is fading, and they are on their way.
} sp_down;

extern const sp_component sp_down_component;
