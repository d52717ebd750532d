/// The sizes and places of each element's own parts, on which laying out, pointing and painting must agree.
#pragma once

#include "game/ui/state.h"

/// These borrow their strings.
sp_text_2d sp_ui_plain_text(const sp_ui_theme *theme, const char *words);
sp_text_2d sp_ui_button_text(const sp_ui_theme *theme, const sp_ui_button *button);
sp_text_2d sp_ui_label_text(const sp_ui_theme *theme, const sp_ui_label *label, double wrap_width);
sp_picture sp_ui_picture(const sp_ui_image *image);

/// What the element needs, leaving its children aside. A height depends on the width that the box has been given.
double sp_ui_own_length(const sp_world *world, const sp_ui_box *box, sp_ui_axis axis);

/// The inside of a slider or a toggle, from left to right.
typedef struct sp_ui_row {
    sp_rect caption, track, readout;
} sp_ui_row;

sp_ui_row sp_ui_slider_row(const sp_world *world, const sp_ui_box *box);
sp_ui_row sp_ui_toggle_row(const sp_world *world, const sp_ui_box *box);

static inline sp_ui_axis sp_ui_scroll_axis(const sp_ui_box *list)
{
    return list->layout->direction == SP_UI_ROW ? SP_UI_X : SP_UI_Y;
}

/// It lies just outside the list's content. Both are empty if the list has nothing to scroll.
typedef struct sp_ui_scroll_bar {
    sp_rect track, thumb;
} sp_ui_scroll_bar;

sp_ui_scroll_bar sp_ui_scroll_bar_of(const sp_ui_box *box);

/// The colour, unless its alpha is 0.
static inline sp_color sp_ui_color_or(sp_color color, sp_color usual)
{
    return color.a > 0 ? color : usual;
}
