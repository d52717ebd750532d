/// A coarse depth picture, drawn on the CPU from solid boxes, that tells what they hide.
/// It errs only towards "visible": a cell counts where one box covers all of it, and at that box's furthest there.
#pragma once

#include "render/eye.h"

enum {
    SP_OCCLUSION_WIDTH = 256,
    SP_OCCLUSION_HEIGHT = 96,
};

typedef struct sp_occlusion {
    float nearness[SP_OCCLUSION_HEIGHT][SP_OCCLUSION_WIDTH]; ///< 1 / depth; 0 where nothing is.
} sp_occlusion;

void sp_occlusion_clear(sp_occlusion *occlusion);

/// Draws the solid box `local` at `pose`. `on_screen` covers it.
void sp_occlusion_add_box(sp_occlusion *occlusion, const sp_eye *eye, const sp_bounds *local, const sp_pose *pose,
                          const sp_screen_box *on_screen);

bool sp_occlusion_hides(const sp_occlusion *occlusion, const sp_screen_box *box);

/// False only if all of the box is out of view or hidden.
bool sp_occlusion_may_show(const sp_occlusion *occlusion, const sp_eye *eye, const sp_bounds *bounds);
