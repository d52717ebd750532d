/// The park: lawns and trees round a fountain.
#pragma once

#include "city/builder.h"

/// Fills a paved block.
void sp_town_park(sp_builder *builder, sp_entity block);
