/// What sets effects off: emitters, explosions, crashes and tyres. It only reads the rest of the game.
#pragma once

#include "ecs/function.h"
#include "scene/effects.h"

/// A system, after placement.
void sp_effects_update(sp_world *world, const sp_tick *tick);

/// Its part for vehicles: smoke, fire, sparks and skid marks.
void sp_effects_follow_vehicles(sp_world *world, const sp_tick *tick);

/// A system: lists the water that there is to draw. `tick` may be NULL between ticks.
void sp_effects_list_waters(sp_world *world, const sp_tick *tick);

/// The decal that a blast leaves.
extern const sp_decal sp_scorch_mark;

extern const sp_function *const sp_effects_functions[];
