/// Roads, their markings, and the pavements beside them.
#pragma once

#include "city/builder.h"

/// The whole grid of roads, on one collider.
void sp_town_streets(sp_builder *builder);

/// The raised slab and kerbs under a block, whose origin is at the height of the pavement.
void sp_town_pavement(sp_builder *builder, sp_entity block);

/// Lamps along a block's kerbs and, where it `is_busy`, trees, benches and planters.
void sp_town_furniture(sp_builder *builder, sp_entity block, bool is_busy);

/// Traffic lights at the junctions of the two middle roads. The avenues have green.
void sp_town_signals(sp_builder *builder);
