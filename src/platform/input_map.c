#include "platform/input_map.h"

#include "core/memory.h"
#include "core/text.h"

#include <SDL.h>

enum {
    MAX_DEFAULT_CONTROLS = 5,
};

static const char *const default_controls[SP_BUILTIN_ACTION_COUNT][MAX_DEFAULT_CONTROLS + 1] = {
    [SP_ACTION_MOVE_X] = {"D", "-A", "Right", "-Left", "Pad.LeftX"},
    [SP_ACTION_MOVE_Y] = {"W", "-S", "Up", "-Down", "Pad.LeftY"},
    [SP_ACTION_LOOK_X] = {"Pad.RightX"},
    [SP_ACTION_LOOK_Y] = {"Pad.RightY"},
    [SP_ACTION_JUMP] = {"Space", "Pad.A"},
    [SP_ACTION_SPRINT] = {"Left Shift", "Right Shift", "Pad.LeftStick", "Pad.LeftShoulder"},
    [SP_ACTION_AIM] = {"Mouse.Right", "Pad.LeftTrigger"},
    [SP_ACTION_FIRE] = {"Mouse.Left", "Pad.RightTrigger"},
    [SP_ACTION_INTERACT] = {"E", "Pad.X"},
    [SP_ACTION_ENTER_EXIT] = {"F", "Pad.Y"},
    [SP_ACTION_THROTTLE] = {"W", "Up", "Pad.RightTrigger"},
    [SP_ACTION_BRAKE] = {"S", "Down", "Pad.LeftTrigger"},
    [SP_ACTION_STEER] = {"D", "-A", "Right", "-Left", "Pad.LeftX"},
    [SP_ACTION_HANDBRAKE] = {"Space", "Pad.RightShoulder"},
    [SP_ACTION_PAUSE] = {"Escape", "P", "Pad.Start"},
    [SP_ACTION_DIVE] = {"C", "Left Ctrl", "Pad.B"},
    [SP_ACTION_EXIT] = {"Escape"},
    [SP_ACTION_HORN] = {"H", "Pad.RightStick"},
    [SP_ACTION_RELOAD] = {"R", "Pad.DPDown"},
    [SP_ACTION_NEXT_WEAPON] = {"Tab", "Pad.DPRight"},
    [SP_ACTION_PREVIOUS_WEAPON] = {"Q", "Pad.DPLeft"},
    [SP_ACTION_MAP] = {"M", "Pad.Back"},
    [SP_ACTION_DRIVE_BY] = {"Mouse.Left", "Pad.B"},
    [SP_ACTION_MENU_UP] = {"Up", "W", "Pad.DPUp", "Pad.LeftY"},
    [SP_ACTION_MENU_DOWN] = {"Down", "S", "Pad.DPDown", "-Pad.LeftY"},
    [SP_ACTION_MENU_LEFT] = {"Left", "A", "Pad.DPLeft", "-Pad.LeftX"},
    [SP_ACTION_MENU_RIGHT] = {"Right", "D", "Pad.DPRight", "Pad.LeftX"},
    [SP_ACTION_MENU_ACCEPT] = {"Return", "Keypad Enter", "Space", "Pad.A"},
    [SP_ACTION_MENU_BACK] = {"Escape", "Pad.B"},
    [SP_ACTION_MENU_CLICK] = {"Mouse.Left"},
};

const char *const *sp_action_default_controls(sp_action action)
{
    return default_controls[action];
}

static const char *after_prefix(const char *text, const char *prefix)
{
    size_t length = SDL_strlen(prefix);
    return SDL_strncasecmp(text, prefix, length) == 0 ? text + length : NULL;
}

static const char *const mouse_names[] = {"Left", "Middle", "Right", "X1", "X2"};

static int mouse_button_code(const char *name)
{
    for (size_t i = 0; i < SP_COUNT(mouse_names); i++) {
        if (sp_same_name(name, mouse_names[i])) {
            return SDL_BUTTON_LEFT + (int)i;
        }
    }
    return -1;
}

/// SDL's name for a key, or the one that people are more likely to type.
static int key_code(const char *name)
{
    static const char *const other_names[][2] = {
        {"Shift", "Left Shift"}, {"Ctrl", "Left Ctrl"}, {"Alt", "Left Alt"}, {"Enter", "Return"}, {"Esc", "Escape"},
    };
    for (size_t i = 0; i < SP_COUNT(other_names); i++) {
        name = sp_same_name(name, other_names[i][0]) ? other_names[i][1] : name;
    }
    SDL_Scancode code = SDL_GetScancodeFromName(name);
    return code == SDL_SCANCODE_UNKNOWN ? -1 : (int)code;
}

static bool parse_control(const char *control, sp_binding *binding, sp_error *err)
{
    bool negated = control[0] == '-' && control[1] != '\0';
    const char *name = negated ? control + 1 : control;
    const char *pad = after_prefix(name, "Pad.");
    const char *mouse = after_prefix(name, "Mouse.");
    binding->sign = negated ? -1 : 1;
    if (pad && SDL_GameControllerGetAxisFromString(pad) != SDL_CONTROLLER_AXIS_INVALID) {
        binding->kind = SP_CONTROL_PAD_AXIS;
        binding->code = SDL_GameControllerGetAxisFromString(pad);
    } else if (pad) {
        binding->kind = SP_CONTROL_PAD_BUTTON;
        binding->code = SDL_GameControllerGetButtonFromString(pad);
    } else {
        binding->kind = mouse ? SP_CONTROL_MOUSE_BUTTON : SP_CONTROL_KEY;
        binding->code = mouse ? mouse_button_code(mouse) : key_code(name);
    }
    return binding->code >= 0 ||
           sp_fail(err, SP_ERR_NOT_FOUND,
                   "\"%.60s\" is not a control; write a key such as \"W\" or \"Left Shift\", or \"Mouse.Left\", "
                   "\"Pad.A\", \"Pad.LeftX\"",
                   control);
}

/// SDL's names for a pad's controls are in lower case.
static const char *pad_name(const char *name)
{
    static const char *const spellings[] = {
        "A",
        "B",
        "X",
        "Y",
        "Back",
        "Guide",
        "Start",
        "LeftStick",
        "RightStick",
        "LeftShoulder",
        "RightShoulder",
        "DPUp",
        "DPDown",
        "DPLeft",
        "DPRight",
        "LeftX",
        "LeftY",
        "RightX",
        "RightY",
        "LeftTrigger",
        "RightTrigger",
    };
    for (size_t i = 0; i < SP_COUNT(spellings); i++) {
        if (sp_same_name(name, spellings[i])) {
            return spellings[i];
        }
    }
    return name;
}

char *sp_binding_name(const sp_binding *binding)
{
    const char *sign = binding->sign < 0 ? "-" : "";
    switch (binding->kind) {
    case SP_CONTROL_KEY:
        return sp_format("%s%s", sign, SDL_GetScancodeName((SDL_Scancode)binding->code));
    case SP_CONTROL_MOUSE_BUTTON:
        return sp_format("%sMouse.%s", sign, mouse_names[binding->code - SDL_BUTTON_LEFT]);
    case SP_CONTROL_PAD_BUTTON:
        return sp_format("%sPad.%s", sign, pad_name(SDL_GameControllerGetStringForButton(binding->code)));
    default:
        return sp_format("%sPad.%s", sign, pad_name(SDL_GameControllerGetStringForAxis(binding->code)));
    }
}

bool sp_binding_is_stick(const sp_binding *binding)
{
    return binding->kind == SP_CONTROL_PAD_AXIS && binding->code < SDL_CONTROLLER_AXIS_TRIGGERLEFT;
}

const char *sp_input_map_name(const sp_input_map *map, size_t action)
{
    return action < SP_BUILTIN_ACTION_COUNT ? sp_action_name((sp_action)action)
                                            : map->own_actions.items[action - SP_BUILTIN_ACTION_COUNT];
}

bool sp_input_map_find(const sp_input_map *map, const char *name, sp_action *action, sp_error *err)
{
    const char *similar = NULL;
    for (size_t i = 0; i < SP_BUILTIN_ACTION_COUNT + map->own_actions.count; i++) {
        if (sp_same_name(name, sp_input_map_name(map, i))) {
            *action = (sp_action)i;
            return true;
        }
        similar = !similar && sp_is_misspelling(name, sp_input_map_name(map, i)) ? sp_input_map_name(map, i) : similar;
    }
    return sp_fail(err, SP_ERR_NOT_FOUND, "there is no action \"%.60s\"%s%s%s", name, similar ? "; did you mean " : "",
                   sp_or_empty(similar), similar ? "?" : "");
}

static void unbind(sp_input_map *map, sp_action action)
{
    for (size_t i = map->bindings.count; i-- > 0;) {
        if (map->bindings.items[i].action == action) {
            sp_array_erase(&map->bindings, i, 1);
        }
    }
}

bool sp_input_map_bind(sp_input_map *map, const char *action_name, const char *const *controls, size_t count,
                       sp_error *err)
{
    sp_binding binding = {0};
    for (size_t i = 0; i < count; i++) {
        if (!parse_control(sp_or_empty(controls[i]), &binding, err)) {
            return false;
        }
    }
    if (!sp_input_map_find(map, action_name, &binding.action, NULL)) {
        if (SP_BUILTIN_ACTION_COUNT + map->own_actions.count == SP_MAX_ACTIONS) {
            return sp_fail(err, SP_ERR_LIMIT, "too many actions; the limit is %d", SP_MAX_ACTIONS);
        }
        binding.action = (sp_action)(SP_BUILTIN_ACTION_COUNT + map->own_actions.count);
        sp_array_push(&map->own_actions, sp_strdup(action_name));
    }
    if (sp_action_is_for_menus(binding.action)) {
        return sp_fail(err, SP_ERR_CONFLICT, "the controls of %s are fixed, so that menus always work",
                       sp_action_name(binding.action));
    }
    unbind(map, binding.action);
    for (size_t i = 0; i < count; i++) {
        parse_control(controls[i], &binding, NULL);
        sp_array_push(&map->bindings, binding);
    }
    return true;
}

void sp_input_map_init(sp_input_map *map)
{
    *map = (sp_input_map){0};
    for (size_t action = 0; action < SP_BUILTIN_ACTION_COUNT; action++) {
        for (const char *const *control = default_controls[action]; *control; control++) {
            sp_binding binding = {.action = (sp_action)action};
            parse_control(*control, &binding, NULL);
            sp_array_push(&map->bindings, binding);
        }
    }
}

void sp_input_map_copy(sp_input_map *map, const sp_input_map *source)
{
    sp_input_map_deinit(map);
    *map = (sp_input_map){0};
    SP_EACH (const sp_binding, binding, &source->bindings) {
        sp_array_push(&map->bindings, *binding);
    }
    SP_EACH (char *const, name, &source->own_actions) {
        sp_array_push(&map->own_actions, sp_strdup(*name));
    }
}

void sp_input_map_deinit(sp_input_map *map)
{
    SP_EACH (char *, name, &map->own_actions) {
        free(*name);
    }
    sp_array_deinit(&map->own_actions);
    sp_array_deinit(&map->bindings);
}
