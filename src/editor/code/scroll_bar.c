// The bar under the code that scrolls it sideways.
#include "editor/code/view.h"

static const double least_thumb = 24;
static const int spare_columns = 10; ///< For the gutter, and for the caret at a line's end.

static int widest_line(sp_code_view *view, const sp_code_text *text)
{
    if (view->measured_revision != text->revision) {
        view->measured_revision = text->revision;
        view->widest = 0;
        for (size_t line = 0; line < text->starts.count; line++) {
            int columns = sp_code_column_of(text, sp_code_line(text, line).end);
            view->widest = columns > view->widest ? columns : view->widest;
        }
    }
    return view->widest;
}

void sp_code_draw_scroll_bar(sp_editor *editor, sp_code_view *view, sp_code_file *file)
{
    double shown = fmax(view->box.max.x - view->box.min.x, 1);
    double hidden = fmax((widest_line(view, &file->text) + spare_columns) * view->cell.x - shown, 0);
    double thumb = fmax(shown * shown / (shown + hidden), least_thumb);
    double travel = fmax(shown - thumb, 1);
    double before = file->scroll.x;
    sp_gui_hot_spot("Code scroll bar", (sp_vec2){shown, SP_CODE_SCROLL_BAR_HEIGHT});
    sp_gui_box track = sp_gui_item_box();
    if (sp_gui_item_is_active() && sp_gui_mouse_down(0)) {
        double left = track.min.x + (hidden > 0 ? travel * before / hidden : 0);
        bool jumps = sp_gui_mouse_pressed(0) && fabs(sp_gui_mouse().x - left - thumb / 2) > thumb / 2;
        file->scroll.x += (jumps ? sp_gui_mouse().x - left - thumb / 2 : sp_gui_mouse_motion().x) * hidden / travel;
    }
    file->scroll.x = sp_clamp(file->scroll.x, 0, hidden);
    if (file->scroll.x != before) {
        sp_editor_wake(editor, 0);
    }
    if (hidden > 0) {
        bool is_lit = sp_gui_item_is_hovered() || sp_gui_item_is_active();
        double left = track.min.x + travel * file->scroll.x / hidden;
        sp_gui_draw_box((sp_gui_box){{left, track.min.y}, {left + thumb, track.max.y}},
                        (sp_color){1, 1, 1, is_lit ? 0.35 : 0.16}, 4, 0);
        sp_gui_tooltip("Drag to scroll sideways; or Shift+wheel");
    }
}
