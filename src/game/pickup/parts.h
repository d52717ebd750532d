/// What this folder's files share.
#pragma once

#include "game/pickup/pickup.h"
#include "scene/node.h"
#include "scene/transform.h"

/// What a type of pickup is unless its fields say otherwise.
typedef struct sp_pickup_nature {
    const char *model, *sound;
    double value;
    sp_color glow;
} sp_pickup_nature;

const sp_pickup_nature *sp_pickup_nature_of(sp_pickup_type type);

/// The pickups within sight of the player or the view, in the scene's order, as of the last few ticks.
const sp_entities *sp_pickups_near(const sp_world *world);

/// Applies its effect, and fills in the value and the weapon. False, with nothing done, if it is to be left lying.
bool sp_pickup_apply(sp_world *world, const sp_pickup *pickup, sp_entity collector, sp_collection *what);

/// Moves nitro that was collected on foot into the vehicle that its owner drives.
void sp_nitro_pour(sp_world *world, sp_entity driver);

void sp_adrenaline_update(sp_world *world, const sp_tick *tick);

/// Lets NPCs who have just died drop their gun and their money.
void sp_drops_update(sp_world *world, const sp_tick *tick);
