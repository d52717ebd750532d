/// Events.On and Events.Emit.
#pragma once

#include "script/runtime.h"

/// Hands listeners the engine's events since the last call, in the order in which they happened.
void sp_listeners_hear_engine(sp_scripts *scripts, sp_world *world);

/// Forgets the listeners that were cancelled, or whose owners have gone. Not while any is being called.
void sp_listeners_prune(sp_scripts *scripts);

void sp_listeners_deinit(sp_scripts *scripts);
