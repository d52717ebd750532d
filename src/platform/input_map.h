/// Which keys, buttons and sticks drive which action.
#pragma once

#include "core/array.h"
#include "core/error.h"
#include "platform/input.h"

typedef enum sp_control_kind {
    SP_CONTROL_KEY,
    SP_CONTROL_MOUSE_BUTTON,
    SP_CONTROL_PAD_BUTTON,
    SP_CONTROL_PAD_AXIS,
} sp_control_kind;

typedef struct sp_binding {
    sp_action action;
    sp_control_kind kind;
    int code; ///< SDL's number for the control.
    double sign;
} sp_binding;

/// An action's value is the sum of its bindings, brought into its span.
typedef struct sp_input_map {
    SP_ARRAY(sp_binding) bindings;
    SP_ARRAY(char *) own_actions; ///< The names of the actions after the built-in ones.
} sp_input_map;

/// Gives every built-in action its usual controls.
void sp_input_map_init(sp_input_map *map);
void sp_input_map_deinit(sp_input_map *map);

/// Replaces all of `map`, which may be zeroed.
void sp_input_map_copy(sp_input_map *map, const sp_input_map *source);

/// The control as sp_input_map_bind takes it. The caller frees it.
char *sp_binding_name(const sp_binding *binding);

bool sp_binding_is_stick(const sp_binding *binding);

/// Replaces an action's controls, adding the action if it is new. A control is a key ("W", "Left Shift"),
/// "Mouse.Left", "Pad.A" or "Pad.LeftX", in any letter case, and counts the other way with "-" in front.
bool sp_input_map_bind(sp_input_map *map, const char *action_name, const char *const *controls, size_t count,
                       sp_error *err);

/// Finds an action by name, in any letter case.
bool sp_input_map_find(const sp_input_map *map, const char *name, sp_action *action, sp_error *err);

/// A built-in action's usual controls, ending in NULL.
const char *const *sp_action_default_controls(sp_action action);

/// The name of an action that the map has.
const char *sp_input_map_name(const sp_input_map *map, size_t action);
