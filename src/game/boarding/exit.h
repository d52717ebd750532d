/// Where to step out of a vehicle. Private to this folder.
#pragma once

#include "game/character/character.h"

/// Finds a spot for the character's feet that is free, and that it can reach. False if it is boxed in on every side.
bool sp_exit_find(const sp_world *world, sp_entity vehicle, int seat, const sp_character *character, sp_vec3 *feet);
