/// What stands between the streets.
#pragma once

#include "city/builder.h"

/// All the blocks: a park, a square and tall buildings in the centre, terraces round them, and gardens at the corners.
void sp_town_blocks(sp_builder *builder);
