/// A terrain's sea.
#pragma once

#include "terrain/land.h"

/// Makes, changes or deletes `sea`, a transient child of `parent`, to suit the land.
void sp_sea_update(sp_world *world, sp_entity parent, const sp_land *land, sp_entity *sea);
