/// The beam of a vehicle's headlights. Private to this folder.
#pragma once

#include "game/vehicle/bodywork.h"

/// Makes or removes it, as a transient child. `drop` is how far the body has been lowered, before Scale.
void sp_headlights_switch(sp_world *world, sp_entity vehicle, bool on, double drop);

/// The same for the glare of its sirens, if its model has any.
void sp_siren_light_switch(sp_world *world, sp_entity vehicle, bool on, bool is_red);
