/// Moving an animator's tracks through time. Private to this folder.
#pragma once

#include "anim/animator.h"

/// Forgets the events that C programs could read from the tick before.
void sp_advance_begin(sp_world *world);

/// Fades, plays, sends the events that are passed, and drops what has faded out.
void sp_advance(sp_world *world, sp_entity entity, sp_animator *animator, double dt);
