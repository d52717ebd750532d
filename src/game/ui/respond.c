// Sharing each tick's input between the UI and the game. The simulation does not know which keys are behind an action,
// so when the UI uses a press, it takes every action that went down with it.
#include "canvas/canvas.h"
#include "game/ui/controls.h"
#include "game/ui/focus.h"
#include "game/ui/layout.h"
#include "game/ui/pointer.h"

enum {
    TICKS_BEFORE_REPEAT = 24,
    TICKS_BETWEEN_REPEATS = 5,
};

_Static_assert(SP_MAX_ACTIONS <= 64, "each action has one bit of sp_ui.taken");

static void steer(sp_world *world, sp_ui *ui, sp_action direction, bool is_repeat)
{
    sp_ui_axis axis = direction == SP_ACTION_MENU_LEFT || direction == SP_ACTION_MENU_RIGHT ? SP_UI_X : SP_UI_Y;
    int way = direction == SP_ACTION_MENU_DOWN || direction == SP_ACTION_MENU_RIGHT ? 1 : -1;
    const sp_ui_box *box = sp_ui_box_of(ui, ui->focus);
    ui->points = false;
    if (box && box->slider && axis == SP_UI_X) {
        sp_ui_slider_nudge(world, ui, box, way);
    } else {
        sp_ui_move_focus(world, ui, axis, way, axis == SP_UI_Y && !is_repeat);
    }
}

/// Returns whether a direction has just gone down.
static bool follow_directions(sp_world *world, sp_ui *ui, const sp_input *input, const sp_input *previous)
{
    for (sp_action direction = SP_ACTION_MENU_UP; direction <= SP_ACTION_MENU_RIGHT; direction++) {
        if (sp_input_pressed(input, previous, direction)) {
            ui->repeating = direction;
            ui->repeat_ticks = TICKS_BEFORE_REPEAT;
            steer(world, ui, direction, false);
            return true;
        }
    }
    if (!sp_input_held(input, ui->repeating)) {
        ui->repeat_ticks = 0;
    } else if (ui->repeat_ticks > 0 && --ui->repeat_ticks == 0) {
        ui->repeat_ticks = TICKS_BETWEEN_REPEATS;
        steer(world, ui, ui->repeating, true);
    }
    return false;
}

static bool follow_keys(sp_world *world, sp_ui *ui, const sp_input *input, const sp_input *previous)
{
    if (ui->menu == 0 && sp_entity_is_null(ui->focus)) {
        ui->repeat_ticks = 0;
        return false;
    }
    if (ui->menu > 0 && sp_input_pressed(input, previous, SP_ACTION_MENU_BACK)) {
        sp_ui_announce(world, ui, &sp_ui_back_event, &ui->boxes.items[ui->menu]);
        sp_ui_play(world, "builtin:ui_back");
        return true;
    }
    bool steers = follow_directions(world, ui, input, previous);
    bool accepts = sp_input_pressed(input, previous, SP_ACTION_MENU_ACCEPT);
    const sp_ui_box *box = sp_ui_box_of(ui, ui->focus);
    if (accepts && box) {
        ui->accepted = box->entity;
        sp_ui_activate(world, ui, box);
    }
    return steers || accepts;
}

void sp_ui_take_presses(sp_world *world, const sp_input *input, const sp_input *previous)
{
    sp_ui *ui = sp_resource_modify(world, &sp_ui_resource);
    for (sp_action action = 0; action < SP_MAX_ACTIONS; action++) {
        bool is_taken = !sp_action_is_for_menus(action) && sp_input_pressed(input, previous, action);
        ui->taken |= (uint64_t)is_taken << action;
    }
}

static void begin_tick(sp_ui *ui, const sp_input *input)
{
    ui->happenings.count = 0;
    ui->blocks_game = false;
    ui->taken_before = ui->taken;
    for (sp_action action = 0; ui->taken != 0 && action < SP_MAX_ACTIONS; action++) {
        ui->taken &= ~((uint64_t)!sp_input_held(input, action) << action);
    }
    ui->accepted = sp_input_held(input, SP_ACTION_MENU_ACCEPT) ? ui->accepted : SP_NO_ENTITY;
}

void sp_ui_respond(sp_world *world, const sp_input *input, const sp_input *previous)
{
    sp_ui *ui = sp_resource_modify(world, &sp_ui_resource);
    begin_tick(ui, input);
    if (sp_count(world, &sp_ui_element_component) == 0) {
        return;
    }
    sp_display_update(world, &(sp_tick){.input = input});
    sp_ui_lay_out(world, ui);
    sp_ui_settle_focus(world, ui);
    ui->blocks_game = ui->menu > 0;
    bool uses_press = false;
    if (sp_ui_wants_pointer(world)) {
        uses_press = sp_ui_follow_pointer(world, ui, input, previous);
    } else {
        ui->hovered = ui->pressed = SP_NO_ENTITY;
    }
    if (follow_keys(world, ui, input, previous) || uses_press) {
        sp_ui_take_presses(world, input, previous);
    }
}

void sp_ui_filter_input(const sp_world *world, sp_input *input, sp_input *previous)
{
    const sp_ui *ui = sp_resource_get(world, &sp_ui_resource);
    if (!ui->blocks_game && (ui->taken | ui->taken_before) == 0) {
        return;
    }
    // A menu leaves `previous` alone, so that what was held all through it is no new press when it closes.
    for (sp_action action = 0; action < SP_MAX_ACTIONS; action++) {
        bool is_blocked = ui->blocks_game && action != SP_ACTION_PAUSE && !sp_action_is_for_menus(action);
        input->actions[action] = is_blocked || (ui->taken >> action & 1) ? 0 : input->actions[action];
        previous->actions[action] = ui->taken_before >> action & 1 ? 0 : previous->actions[action];
    }
    input->look_px = ui->blocks_game ? (sp_vec2){0} : input->look_px;
}
