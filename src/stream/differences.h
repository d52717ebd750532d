/// What a saved game needs of the cells: only how they differ from their files.
#pragma once

#include "scene/node.h"

/// Whether the root is of a tree that its cell's file would give back as it is.
bool sp_stream_is_as_filed(const sp_world *world, sp_entity root);

/// The "cells" section's Accounts, as they would be with no such tree in the world. It borrows from the world.
sp_value sp_stream_lasting_accounts(const sp_world *world, sp_arena *arena);
