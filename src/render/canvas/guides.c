// An editor's lines, under and over a 2D scene.
#include "render/canvas/canvas_pass.h"

void sp_canvas_pass_draw_guides(sp_canvas_pass *pass, const sp_mapping *to_layer, bool are_under)
{
    if (!pass->guides || pass->guides->count == 0) {
        return;
    }
    sp_batch_flush(&pass->batch);
    int scenes_quads = pass->batch.quads;
    sp_vec2 white = sp_glyphs_use_white(&pass->glyphs);
    double width = are_under ? 1 : 2;
    SP_EACH (const sp_debug_line, line, pass->guides) {
        if ((line->from.z < 0) == are_under) {
            sp_vec2 from = sp_mapping_apply(to_layer, (sp_vec2){line->from.x, line->from.y});
            sp_vec2 run = sp_vec2_sub(sp_mapping_apply(to_layer, (sp_vec2){line->to.x, line->to.y}), from);
            double length = sp_vec2_length(run);
            sp_vec2 along = length > 0 ? sp_vec2_scale(run, 1 / length) : (sp_vec2){1, 0};
            // A little off, so that a line that lies between two pixels always takes the same one.
            sp_mapping mapping = {along, {-along.y, along.x}, sp_vec2_add(from, (sp_vec2){0.1, -0.1})};
            sp_batch_add_box(&pass->batch, &mapping, (sp_rect){-width / 2, -width / 2, length + width, width},
                             (sp_rect){white.x, white.y, 0, 0}, sp_ink_of(line->color, 1), true);
        }
    }
    sp_batch_flush(&pass->batch);
    pass->batch.quads = scenes_quads;
}
