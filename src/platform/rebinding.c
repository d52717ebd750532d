#include "platform/rebinding.h"

#include "core/memory.h"
#include "core/text.h"

typedef enum situation {
    ON_FOOT = 1,
    IN_VEHICLE = 2,
    ANYWHERE = ON_FOOT | IN_VEHICLE,
} situation;

typedef struct description {
    sp_action action;
    situation when;
    const char *title, *negative_title;
} description;

static const description descriptions[] = {
    {SP_ACTION_MOVE_Y, ON_FOOT, "Move forward", "Move back"},
    {SP_ACTION_MOVE_X, ON_FOOT, "Move right", "Move left"},
    {SP_ACTION_JUMP, ON_FOOT, "Jump"},
    {SP_ACTION_SPRINT, ANYWHERE, "Sprint"},
    {SP_ACTION_DIVE, ON_FOOT, "Dive"},
    {SP_ACTION_AIM, ON_FOOT, "Aim"},
    {SP_ACTION_FIRE, ON_FOOT, "Fire"},
    {SP_ACTION_RELOAD, ANYWHERE, "Reload"},
    {SP_ACTION_NEXT_WEAPON, ANYWHERE, "Next weapon"},
    {SP_ACTION_PREVIOUS_WEAPON, ANYWHERE, "Previous weapon"},
    {SP_ACTION_INTERACT, ANYWHERE, "Interact"},
    {SP_ACTION_ENTER_EXIT, ANYWHERE, "Get in or out"},
    {SP_ACTION_MAP, ANYWHERE, "Map"},
    {SP_ACTION_THROTTLE, IN_VEHICLE, "Accelerate"},
    {SP_ACTION_BRAKE, IN_VEHICLE, "Brake, reverse"},
    {SP_ACTION_STEER, IN_VEHICLE, "Steer right", "Steer left"},
    {SP_ACTION_HANDBRAKE, IN_VEHICLE, "Handbrake"},
    {SP_ACTION_HORN, IN_VEHICLE, "Horn"},
    {SP_ACTION_DRIVE_BY, IN_VEHICLE, "Fire from a vehicle"},
    {SP_ACTION_EXIT, IN_VEHICLE, "Get out"},
    {SP_ACTION_LOOK_Y, ANYWHERE, "Look up", "Look down"},
    {SP_ACTION_LOOK_X, ANYWHERE, "Look right", "Look left"},
    {SP_ACTION_PAUSE, ANYWHERE, "Pause"},
};

_Static_assert(SP_COUNT(descriptions) == SP_ACTION_MENU_UP, "every action that can be rebound has a description");

static description describe(sp_action action)
{
    for (size_t i = 0; i < SP_COUNT(descriptions); i++) {
        if (descriptions[i].action == action) {
            return descriptions[i];
        }
    }
    return (description){action, ANYWHERE};
}

static bool does(const sp_binding *binding, sp_deed deed)
{
    return binding->action == deed.action && binding->sign == deed.sign;
}

static bool is_same_control(const sp_binding *a, const sp_binding *b)
{
    return a->kind == b->kind && a->code == b->code;
}

static bool suits(const sp_binding *binding, sp_binding_place place)
{
    return !sp_binding_is_stick(binding) && (binding->kind >= SP_CONTROL_PAD_BUTTON) == (place == SP_PLACE_PAD);
}

void sp_deeds_add(sp_deeds *deeds, const sp_input_map *map, sp_action action)
{
    for (int sign = 1; sign >= -1; sign -= 2) {
        sp_deed deed = {action, sign};
        bool has_control = sp_deed_control(map, deed, SP_PLACE_KEY) || sp_deed_control(map, deed, SP_PLACE_PAD);
        bool is_way = sp_action_clamp(action, sign) != 0;
        if (is_way && (has_control || sp_deed_stick(map, deed))) {
            sp_array_push(deeds, deed);
        }
    }
}

void sp_deeds_add_all(sp_deeds *deeds, const sp_input_map *map)
{
    for (size_t i = 0; i < SP_COUNT(descriptions); i++) {
        sp_deeds_add(deeds, map, descriptions[i].action);
    }
    for (size_t i = 0; i < map->own_actions.count; i++) {
        sp_deeds_add(deeds, map, (sp_action)(SP_BUILTIN_ACTION_COUNT + i));
    }
}

char *sp_deed_title(const sp_input_map *map, sp_deed deed)
{
    description known = describe(deed.action);
    const char *title = deed.sign < 0 ? known.negative_title : known.title;
    return title ? sp_strdup(title)
                 : sp_format("%s%s", sp_input_map_name(map, deed.action), deed.sign < 0 ? " (other way)" : "");
}

const sp_binding *sp_deed_control(const sp_input_map *map, sp_deed deed, sp_binding_place place)
{
    int to_pass = place == SP_PLACE_OTHER_KEY;
    SP_EACH (const sp_binding, binding, &map->bindings) {
        if (does(binding, deed) && suits(binding, place) && to_pass-- == 0) {
            return binding;
        }
    }
    return NULL;
}

const sp_binding *sp_deed_stick(const sp_input_map *map, sp_deed deed)
{
    SP_EACH (const sp_binding, binding, &map->bindings) {
        if (binding->action == deed.action && sp_binding_is_stick(binding)) {
            return binding;
        }
    }
    return NULL;
}

static const sp_binding *find_control(const sp_input_map *map, sp_deed deed, const sp_binding *control)
{
    SP_EACH (const sp_binding, binding, &map->bindings) {
        if (does(binding, deed) && is_same_control(binding, control)) {
            return binding;
        }
    }
    return NULL;
}

bool sp_deed_rebind(sp_input_map *map, sp_deed deed, sp_binding_place place, const sp_binding *control)
{
    if (control && !suits(control, place)) {
        return false;
    }
    const sp_binding *old = sp_deed_control(map, deed, place);
    size_t position = old ? (size_t)(old - map->bindings.items) : 0;
    if (!control) {
        sp_array_erase(&map->bindings, position, old ? 1 : 0);
        return true;
    }
    sp_binding fresh = {deed.action, control->kind, control->code, deed.sign};
    const sp_binding *twin = find_control(map, deed, control);
    if (old && twin) {
        map->bindings.items[twin - map->bindings.items] = *old; // The two places swap.
    }
    if (old) {
        map->bindings.items[position] = fresh;
    } else if (!twin) {
        sp_array_push(&map->bindings, fresh);
    }
    return true;
}

static bool share_a_control(const sp_input_map *map, sp_deed first, sp_deed second)
{
    SP_EACH (const sp_binding, binding, &map->bindings) {
        if (does(binding, first) && find_control(map, second, binding)) {
            return true;
        }
    }
    return false;
}

const sp_deed *sp_deed_conflict(const sp_input_map *map, const sp_input_map *usual, const sp_deeds *deeds, sp_deed deed,
                                sp_binding_place place)
{
    const sp_binding *control = sp_deed_control(map, deed, place);
    for (size_t i = 0; control && i < deeds->count; i++) {
        const sp_deed *other = &deeds->items[i];
        if (!does(control, *other) && (describe(deed.action).when & describe(other->action).when) &&
            find_control(map, *other, control) && !share_a_control(usual, deed, *other)) {
            return other;
        }
    }
    return NULL;
}

char *sp_binding_title(const sp_binding *binding)
{
    static const char *const titles[][2] = {
        {"Mouse.Left", "Left click"},
        {"Mouse.Middle", "Middle click"},
        {"Mouse.Right", "Right click"},
        {"Mouse.X1", "Mouse 4"},
        {"Mouse.X2", "Mouse 5"},
        {"Return", "Enter"},
        {"Pad.LeftStick", "Left stick press"},
        {"Pad.RightStick", "Right stick press"},
        {"Pad.LeftShoulder", "Left bumper"},
        {"Pad.RightShoulder", "Right bumper"},
        {"Pad.LeftTrigger", "Left trigger"},
        {"Pad.RightTrigger", "Right trigger"},
        {"Pad.DPUp", "D-pad up"},
        {"Pad.DPDown", "D-pad down"},
        {"Pad.DPLeft", "D-pad left"},
        {"Pad.DPRight", "D-pad right"},
        {"Pad.LeftX", "Left stick"},
        {"Pad.LeftY", "Left stick"},
        {"Pad.RightX", "Right stick"},
        {"Pad.RightY", "Right stick"},
    };
    char *name = sp_binding_name(&(sp_binding){.kind = binding->kind, .code = binding->code, .sign = 1});
    const char *words = name + (binding->kind >= SP_CONTROL_PAD_BUTTON ? sizeof "Pad." - 1 : 0);
    for (size_t i = 0; i < SP_COUNT(titles); i++) {
        words = sp_same_name(name, titles[i][0]) ? titles[i][1] : words;
    }
    char *title = sp_strdup(words);
    free(name);
    return title;
}
