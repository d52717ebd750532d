/// Fitting a saved game's accounts to cells that have been cut or edited since.
#pragma once

#include "ecs/world.h"

/// After sp_stream_attach, and before anything loads: moves each root that is taken to the account of the file that
/// holds it now, and each tree that is kept to the cell that it stands in.
void sp_stream_refile(sp_world *world);
