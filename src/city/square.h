/// The market square: the clock tower, stalls and a row of trees.
#pragma once

#include "city/builder.h"

/// Fills a paved block.
void sp_town_square(sp_builder *builder, sp_entity block);
