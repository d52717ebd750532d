/// What the player is doing during one tick. This is all that the simulation learns of devices and the window.
#pragma once

#include "core/math.h"

/// Axes span -1..1, where +1 is forward, right or up as the player sees it. The others span 0..1.
typedef enum sp_action {
    SP_ACTION_MOVE_X,
    SP_ACTION_MOVE_Y,
    SP_ACTION_LOOK_X, ///< A rate, as from a stick. The mouse is in sp_input.look_px.
    SP_ACTION_LOOK_Y,
    SP_ACTION_JUMP,
    SP_ACTION_SPRINT,
    SP_ACTION_AIM,
    SP_ACTION_FIRE,
    SP_ACTION_INTERACT,
    SP_ACTION_ENTER_EXIT,
    SP_ACTION_THROTTLE,
    SP_ACTION_BRAKE,
    SP_ACTION_STEER,
    SP_ACTION_HANDBRAKE,
    SP_ACTION_PAUSE,
    SP_ACTION_DIVE,
    SP_ACTION_EXIT, ///< Gets out of a vehicle, and never in.
    SP_ACTION_HORN, ///< Of the vehicle being driven.
    SP_ACTION_RELOAD,
    SP_ACTION_NEXT_WEAPON,
    SP_ACTION_PREVIOUS_WEAPON,
    SP_ACTION_MAP,
    SP_ACTION_DRIVE_BY, ///< Fires from a vehicle, where a gamepad's triggers are the pedals.
    SP_ACTION_MENU_UP,  ///< The first of the menu actions, whose controls nothing can change.
    SP_ACTION_MENU_DOWN,
    SP_ACTION_MENU_LEFT,
    SP_ACTION_MENU_RIGHT,
    SP_ACTION_MENU_ACCEPT,
    SP_ACTION_MENU_BACK,
    SP_ACTION_MENU_CLICK,
    SP_ACTION_MENU_WHEEL,    ///< An axis: 1 for each tick in which it turns a notch upwards.
    SP_BUILTIN_ACTION_COUNT, ///< A project's own actions follow, in the order of its input map.
    SP_MAX_ACTIONS = 64,
} sp_action;

static inline bool sp_action_is_for_menus(sp_action action)
{
    return action >= SP_ACTION_MENU_UP && action <= SP_ACTION_MENU_WHEEL;
}

/// A zeroed input is a player who does nothing.
typedef struct sp_input {
    double actions[SP_MAX_ACTIONS];
    sp_vec2 look_px;    ///< How far the mouse moved during the tick; +x is right and +y is up.
    sp_vec2 pointer_px; ///< Where it is in the window, from the top left.
    sp_vec2 window_px;  ///< The window's size; 0 if it is as before.
} sp_input;

static inline bool sp_input_held(const sp_input *input, sp_action action)
{
    return fabs(input->actions[action]) >= 0.5;
}

/// Whether the action went down between two ticks' inputs.
static inline bool sp_input_pressed(const sp_input *input, const sp_input *previous, sp_action action)
{
    return sp_input_held(input, action) && !sp_input_held(previous, action);
}

/// A built-in action's name in files and scripts, such as "MoveX".
const char *sp_action_name(sp_action action);

/// Brings a value into the action's span. A project's own actions are axes.
double sp_action_clamp(sp_action action, double value);
