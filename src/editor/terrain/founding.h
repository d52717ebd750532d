/// Building a city in the background, and the page that asks for one.
#pragma once

#include "editor/map_tools.h"

/// A zeroed one needs sp_founding_init.
typedef struct sp_founding {
    double seed, size;
    bool replaces;
    SP_ARRAY(struct sp_city_job *) jobs; ///< All but the last have been cancelled, and are running out.
} sp_founding;

void sp_founding_init(sp_founding *founding);

/// It waits for the jobs.
void sp_founding_deinit(sp_founding *founding);

void sp_founding_draw(sp_editor *editor, sp_founding *founding);

/// Between frames: takes in a city that is ready.
void sp_founding_update(sp_editor *editor, sp_founding *founding);
