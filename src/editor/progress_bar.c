#include "editor/progress_bar.h"

#include "editor/editor.h"

static const double thickness = 8;

void sp_progress_bar(double done)
{
    sp_vec2 corner = sp_gui_pen();
    sp_vec2 size = {sp_gui_room().x, thickness};
    sp_gui_draw_box((sp_gui_box){corner, sp_vec2_add(corner, size)}, sp_gui_color(SP_TONE_FIELD), thickness / 2, 0);
    sp_gui_draw_box((sp_gui_box){corner, {corner.x + fmax(done * size.x, thickness), corner.y + thickness}},
                    sp_gui_color(SP_TONE_ACCENT), thickness / 2, 0);
    sp_gui_space(size);
}
