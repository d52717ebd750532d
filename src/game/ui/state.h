/// What the files of this folder share: the elements as they were last laid out, and what the player is doing to them.
#pragma once

#include "game/ui/ui.h"

typedef enum sp_ui_axis {
    SP_UI_X,
    SP_UI_Y,
} sp_ui_axis;

/// One element that is shown. The components are borrowed, so boxes are laid out afresh before each use.
typedef struct sp_ui_box {
    sp_entity entity;
    const sp_ui_element *element;
    const sp_ui_layout *layout;
    const sp_ui_panel *panel;
    const sp_ui_label *label;
    const sp_ui_image *image;
    const sp_ui_bar *bar;
    const sp_ui_button *button;
    sp_ui_slider *slider;
    sp_ui_toggle *toggle;
    sp_ui_list *list;

    size_t parent; ///< A position among the boxes.
    size_t end;    ///< Its descendants follow it, up to here.
    double opacity;
    bool disabled, focusable;
    bool yields; ///< It is or holds a list, and so can be lower than what it holds.

    double wanted[2]; ///< By axis.
    sp_rect rect, clip;
    double scroll, most_scroll;
} sp_ui_box;

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be put in brackets.
#define SP_UI_EACH_CHILD(child, ui, box)                                                                               \
    for (sp_ui_box *child = (box) + 1; child < (ui)->boxes.items + (box)->end; child = (ui)->boxes.items + child->end)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct sp_ui_happening {
    const sp_type *type;
    sp_entity entity;
} sp_ui_happening;

typedef struct sp_ui_bookmark {
    sp_entity menu, focus;
    bool is_present;
} sp_ui_bookmark;

typedef struct sp_ui {
    SP_ARRAY(sp_ui_box) boxes; ///< In the order drawn. The first is the screen, and no entity.
    size_t menu;               ///< The box whose descendants can be worked: the top modal panel, or else the screen.

    sp_entity focus, wanted_focus;
    SP_ARRAY(sp_ui_bookmark) bookmarks; ///< Where the focus was in each menu that is still shown.
    sp_entity hovered, pressed;         ///< By the pointer.
    sp_entity accepted;                 ///< While the key that worked it is still down.
    double grip;                        ///< Where the pressed scroll bar is held, from its start.
    bool points;                        ///< The pointer has been used since the keys.
    sp_action repeating;
    int repeat_ticks;

    SP_ARRAY(sp_ui_happening) happenings; ///< Of this tick.
    uint64_t taken, taken_before;         ///< A bit for each action that is kept from the game until it is let go.
    bool blocks_game;
} sp_ui;

extern const sp_resource sp_ui_resource;

static inline bool sp_ui_is_control(const sp_ui_box *box)
{
    return box->button || box->slider || box->toggle;
}

static inline bool sp_ui_is_in_menu(const sp_ui *ui, const sp_ui_box *box)
{
    return box >= ui->boxes.items + ui->menu && box < ui->boxes.items + ui->boxes.items[ui->menu].end;
}

static inline bool sp_ui_can_focus(const sp_ui *ui, const sp_ui_box *box)
{
    return box && sp_ui_is_control(box) && box->focusable && !box->disabled && sp_ui_is_in_menu(ui, box);
}

static inline double sp_ui_along(sp_vec2 vector, sp_ui_axis axis)
{
    return axis == SP_UI_X ? vector.x : vector.y;
}

static inline double sp_ui_start(sp_rect rect, sp_ui_axis axis)
{
    return axis == SP_UI_X ? rect.x : rect.y;
}

static inline double sp_ui_length(sp_rect rect, sp_ui_axis axis)
{
    return axis == SP_UI_X ? rect.width : rect.height;
}

static inline sp_rect sp_ui_inset(sp_rect rect, double x, double y)
{
    return (sp_rect){rect.x + x, rect.y + y, fmax(rect.width - 2 * x, 0), fmax(rect.height - 2 * y, 0)};
}

/// NULL if the entity is not shown.
sp_ui_box *sp_ui_box_of(const sp_ui *ui, sp_entity entity);

/// Notes it for sp_ui_was_clicked and its like, and sends the event.
void sp_ui_announce(sp_world *world, sp_ui *ui, const sp_type *type, const sp_ui_box *box);
