/// What lies round the town: a footpath, a hedge that nothing gets past, fields, woods and hills.
#pragma once

#include "city/builder.h"

void sp_town_countryside(sp_builder *builder);
