/// Finding what can be seen: one walk through the indexes from near to far, in which each solid box that is found
/// hides cells and instances from the rest of the walk. A zeroed sp_culling is ready to use.
#pragma once

#include "render/instances.h"
#include "render/occlusion.h"

typedef struct sp_sighting {
    const sp_instance *instance;
    double distance; ///< To the nearest point of its bounds.
    double coverage; ///< The share of the picture that its bounds take up.
} sp_sighting;

typedef struct sp_culling {
    SP_ARRAY(sp_sighting) seen; ///< Nearest first.
    int in_frustum;

    SP_ARRAY(struct sp_candidate) queue;
    sp_occlusion occlusion;
} sp_culling;

void sp_culling_run(sp_culling *culling, const sp_instances *instances, const sp_eye *eye, bool occlude);
void sp_culling_deinit(sp_culling *culling);
