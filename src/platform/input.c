#include "platform/input.h"

#include "core/text.h"

static const char *const action_names[SP_BUILTIN_ACTION_COUNT] = {
    [SP_ACTION_MOVE_X] = "MoveX",
    [SP_ACTION_MOVE_Y] = "MoveY",
    [SP_ACTION_LOOK_X] = "LookX",
    [SP_ACTION_LOOK_Y] = "LookY",
    [SP_ACTION_JUMP] = "Jump",
    [SP_ACTION_SPRINT] = "Sprint",
    [SP_ACTION_AIM] = "Aim",
    [SP_ACTION_FIRE] = "Fire",
    [SP_ACTION_INTERACT] = "Interact",
    [SP_ACTION_ENTER_EXIT] = "EnterExit",
    [SP_ACTION_THROTTLE] = "Throttle",
    [SP_ACTION_BRAKE] = "Brake",
    [SP_ACTION_STEER] = "Steer",
    [SP_ACTION_HANDBRAKE] = "Handbrake",
    [SP_ACTION_PAUSE] = "Pause",
    [SP_ACTION_DIVE] = "Dive",
    [SP_ACTION_EXIT] = "Exit",
    [SP_ACTION_HORN] = "Horn",
    [SP_ACTION_RELOAD] = "Reload",
    [SP_ACTION_NEXT_WEAPON] = "NextWeapon",
    [SP_ACTION_PREVIOUS_WEAPON] = "PreviousWeapon",
    [SP_ACTION_MAP] = "Map",
    [SP_ACTION_DRIVE_BY] = "DriveBy",
    [SP_ACTION_MENU_UP] = "MenuUp",
    [SP_ACTION_MENU_DOWN] = "MenuDown",
    [SP_ACTION_MENU_LEFT] = "MenuLeft",
    [SP_ACTION_MENU_RIGHT] = "MenuRight",
    [SP_ACTION_MENU_ACCEPT] = "MenuAccept",
    [SP_ACTION_MENU_BACK] = "MenuBack",
    [SP_ACTION_MENU_CLICK] = "MenuClick",
    [SP_ACTION_MENU_WHEEL] = "MenuWheel",
};

const char *sp_action_name(sp_action action)
{
    return action_names[action];
}

double sp_action_clamp(sp_action action, double value)
{
    bool is_axis = action <= SP_ACTION_LOOK_Y || action == SP_ACTION_STEER || action >= SP_ACTION_MENU_WHEEL;
    return isnan(value) ? 0 : sp_clamp(value, is_axis ? -1 : 0, 1);
}
