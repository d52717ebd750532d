/// Draws debug lines over a finished view: brightly where they are in sight, and faintly where something hides them.
#pragma once

#include "render/painter.h"
#include "scene/debug_lines.h"

/// A zeroed one is ready.
typedef struct sp_line_pass {
    SP_ARRAY(struct sp_line_end) ends;
    sp_gpu_buffer table;
} sp_line_pass;

/// The view's target, and its pass on the painter, must still be current.
void sp_line_pass_draw(sp_line_pass *pass, sp_painter *painter, const sp_debug_lines *lines);
void sp_line_pass_deinit(sp_line_pass *pass);
