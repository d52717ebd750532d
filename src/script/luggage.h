/// What scripts have on entities that move to another world: views, private tables, coroutines, listeners and charges.
#pragma once

#include "scene/node.h"
#include "script/scripts.h"

typedef struct sp_luggage sp_luggage;

/// Call it between ticks, with no script running. The entities can then be deleted with no onRemove.
sp_luggage *sp_luggage_pack(sp_scripts *scripts, sp_world *world, const sp_entities *entities);

/// Hands it to the entities that have those ids and components in `world`, which get no onAdd, and frees it.
void sp_luggage_unpack(sp_scripts *scripts, sp_world *world, sp_luggage *luggage);
