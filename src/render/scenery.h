/// What the renderer knows of each of a game's worlds. It is kept while another is drawn, and catches up afterwards.
#pragma once

#include "render/lamps.h"
#include "render/shadows.h"

typedef struct sp_scenery {
    uint64_t serial; ///< Its world's.
    sp_instances instances;
    sp_lamps lamps;
    sp_shadows shadows;
} sp_scenery;

/// Give `first_shadows` its settings in a zeroed one.
typedef struct sp_sceneries {
    SP_ARRAY(sp_scenery *) all;
    sp_shadows first_shadows; ///< What each one's shadows start as.
} sp_sceneries;

/// Makes it on first use.
sp_scenery *sp_sceneries_get(sp_sceneries *sceneries, uint64_t serial);

/// Frees those whose worlds are no longer among this one's.
void sp_sceneries_prune(sp_sceneries *sceneries, const sp_world *world);

void sp_sceneries_forget_shadows(sp_sceneries *sceneries);
void sp_sceneries_deinit(sp_sceneries *sceneries);
