#include "game/ui/pointer.h"

#include "canvas/canvas.h"
#include "game/ui/controls.h"
#include "game/ui/focus.h"
#include "game/ui/parts.h"

#define WHEEL_SCROLL 54

/// So far beside a scroll bar or a slider's track still counts as on it.
#define BAR_REACH 5
#define TRACK_REACH 14

static bool is_under(const sp_ui_box *box, sp_vec2 point)
{
    return sp_rect_holds(box->rect, point) && sp_rect_holds(box->clip, point);
}

static bool is_on_scroll_bar(const sp_ui_box *box, sp_vec2 point)
{
    return box->most_scroll > 0 && sp_rect_holds(box->clip, point) &&
           sp_rect_holds(sp_ui_inset(sp_ui_scroll_bar_of(box).track, -BAR_REACH, -BAR_REACH), point);
}

/// The topmost control, panel or scroll bar. The pointer passes through the rest.
static sp_ui_box *box_at(const sp_ui *ui, sp_vec2 point)
{
    for (size_t i = ui->boxes.items[ui->menu].end; i-- > ui->menu;) {
        sp_ui_box *box = &ui->boxes.items[i];
        bool is_solid = sp_ui_is_control(box) || (box->panel && box->panel->background);
        if ((is_solid && is_under(box, point)) || is_on_scroll_bar(box, point)) {
            return box;
        }
    }
    return NULL;
}

/// The innermost list under the pointer that can move, if there is one.
static bool turn_wheel(sp_ui *ui, sp_vec2 point, double notches)
{
    for (size_t i = ui->boxes.items[ui->menu].end; notches != 0 && i-- > ui->menu;) {
        sp_ui_box *box = &ui->boxes.items[i];
        if (box->list && !box->disabled && (is_under(box, point) || is_on_scroll_bar(box, point)) &&
            sp_ui_scroll_by(box, -notches * WHEEL_SCROLL)) {
            return true;
        }
    }
    return false;
}

static void press(sp_world *world, sp_ui *ui, const sp_ui_box *box, sp_vec2 point)
{
    if (is_on_scroll_bar(box, point)) {
        sp_ui_axis axis = sp_ui_scroll_axis(box);
        sp_rect thumb = sp_ui_scroll_bar_of(box).thumb;
        double grip = sp_ui_along(point, axis) - sp_ui_start(thumb, axis);
        ui->grip = grip >= 0 && grip <= sp_ui_length(thumb, axis) ? grip : sp_ui_length(thumb, axis) / 2;
        ui->pressed = box->entity;
    } else if (box->slider) {
        sp_rect track = sp_ui_slider_row(world, box).track;
        if (box->slider->names.count > 0) {
            bool is_on_left = point.x >= track.x - TRACK_REACH && point.x < track.x + track.width / 3;
            sp_ui_slider_nudge(world, ui, box, is_on_left ? -1 : 1);
        } else if (sp_rect_holds(sp_ui_inset(track, -TRACK_REACH, 0), point)) {
            ui->pressed = box->entity;
        }
    } else if (sp_ui_is_control(box)) {
        ui->pressed = box->entity;
    }
}

static void drag(sp_world *world, sp_ui *ui, sp_ui_box *box, sp_vec2 point)
{
    if (box->slider) {
        sp_rect track = sp_ui_slider_row(world, box).track;
        sp_ui_slider_drag(world, ui, box, (point.x - track.x) / fmax(track.width, 1));
    } else if (box->list) {
        sp_ui_axis axis = sp_ui_scroll_axis(box);
        sp_ui_scroll_bar bar = sp_ui_scroll_bar_of(box);
        double travel = fmax(sp_ui_length(bar.track, axis) - sp_ui_length(bar.thumb, axis), 1);
        double share = (sp_ui_along(point, axis) - ui->grip - sp_ui_start(bar.track, axis)) / travel;
        sp_ui_scroll_by(box, share * box->most_scroll - box->scroll);
    }
}

/// A button or toggle acts when it is let go, and only if the pointer is still on it.
static void release(sp_world *world, sp_ui *ui, const sp_ui_box *box, const sp_ui_box *under)
{
    if (box == under && sp_ui_is_control(box) && !box->slider) {
        sp_ui_activate(world, ui, box);
    }
    ui->pressed = SP_NO_ENTITY;
}

bool sp_ui_follow_pointer(sp_world *world, sp_ui *ui, const sp_input *input, const sp_input *previous)
{
    sp_fit fit = sp_ui_fit(world, sp_display_of(world)->window);
    sp_vec2 point = sp_fit_from_window(&fit, input->pointer_px);
    bool clicks = sp_input_pressed(input, previous, SP_ACTION_MENU_CLICK);
    bool moved =
        clicks || input->pointer_px.x != previous->pointer_px.x || input->pointer_px.y != previous->pointer_px.y;
    ui->points = turn_wheel(ui, point, input->actions[SP_ACTION_MENU_WHEEL]) || moved || ui->points;
    sp_ui_box *under = box_at(ui, point);
    bool is_live = under && !under->disabled;
    if (moved && sp_entity_is_null(ui->pressed) && sp_ui_can_focus(ui, under)) {
        sp_ui_give_focus(world, ui, under);
    }
    if (clicks && is_live) {
        press(world, ui, under, point);
    }
    sp_ui_box *held = sp_ui_box_of(ui, ui->pressed);
    if (!held || held->disabled || !sp_ui_is_in_menu(ui, held)) {
        ui->pressed = SP_NO_ENTITY;
    } else if (sp_input_held(input, SP_ACTION_MENU_CLICK)) {
        drag(world, ui, held, point);
    } else {
        release(world, ui, held, under);
    }
    ui->hovered = is_live && ui->points ? under->entity : SP_NO_ENTITY;
    return clicks && (under || ui->menu > 0);
}
