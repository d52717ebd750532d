/// Who is on whose side.
#pragma once

#include <sprawl/weapon.h>

#include "ecs/function.h"
#include "ecs/world.h"

typedef struct sp_faction {
    char *name;
} sp_faction;

/// Every player brings one, named "Player".
extern const sp_component sp_faction_component;

typedef enum sp_attitude {
    SP_ATTITUDE_NEUTRAL,
    SP_ATTITUDE_FRIEND,
    SP_ATTITUDE_ENEMY,
} sp_attitude;

/// The "factions" section of a scene.
extern const sp_resource sp_factions_resource;

/// "" if it has none.
const char *sp_faction_of(const sp_world *world, sp_entity entity);

/// The same both ways. Where no relation says otherwise, a faction is its own friend and neutral to the rest.
sp_attitude sp_faction_attitude(const sp_world *world, const char *first, const char *second);

void sp_faction_set_attitude(sp_world *world, const char *first, const char *second, sp_attitude attitude);

/// Whether any relation makes it an enemy.
bool sp_faction_has_enemies(const sp_world *world, const char *name);

extern const sp_function *const sp_faction_functions[];
