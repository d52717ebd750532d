/// Running a pipeline's two steps on a batch.
#pragma once

#include "render/painter.h"

/// The program is current, and the maps are bound.
struct sp_draw {
    sp_painter *painter;
    const sp_gpu_program *program;
    const sp_posed_part *part; ///< That of the first copy; all have its geometry.
    const sp_section *section;
    const sp_detail_level *level;
    size_t first, count; ///< Among the painter's sorted attributes.
    unsigned options;    ///< As wanted, whichever variant stands in.
};

void sp_steps_run(sp_pipeline_id id, sp_draw *draw);

/// Adds a draw call of so many copies to the painter's totals.
void sp_draw_count(sp_draw *draw, size_t copies);
