/// Everything in the town that moves: the player, the cars, and things to knock over.
#pragma once

#include "city/builder.h"

void sp_town_cast(sp_builder *builder);
