/// What a saved game needs of the cells: only how they differ from their files.
#pragma once

#include "core/map.h"
#include "scene/node.h"

/// Adds the ids of the roots whose trees their cells' files would give back as they are.
void sp_stream_list_as_filed(const sp_world *world, sp_map *roots);

/// The "cells" section's Accounts, as they would be without those trees in the world. It borrows from the world.
sp_value sp_stream_lasting_accounts(const sp_world *world, const sp_map *as_filed, sp_arena *arena);
