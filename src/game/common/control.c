#include "game/common/control.h"

typedef struct control {
    bool is_held[SP_CONTROL_HOLDER_COUNT];
    sp_id player;
} control;

static const sp_field control_fields[] = {
    SP_FIELD(control, is_held[SP_HELD_BY_CUTSCENE], "Cutscene", .flags = SP_FIELD_STATE,
             .doc = "A cutscene has taken the controls."),
    SP_FIELD(control, is_held[SP_HELD_BY_SCRIPT], "Script", .flags = SP_FIELD_STATE,
             .doc = "Control.SetLocked has taken them."),
};

static const control free_control = {0};

const sp_resource sp_control_resource = {
    .type = SP_TYPE(control, "control", control_fields, .defaults = &free_control,
                    .doc = "What has taken the controls from the player. Only snapshots and dumps have it."),
    .is_shared = true,
};

void sp_control_hold(sp_world *world, sp_control_holder holder, bool holds)
{
    ((control *)sp_resource_modify(world, &sp_control_resource))->is_held[holder] = holds;
}

void sp_control_set_locked(sp_world *world, bool is_locked)
{
    sp_control_hold(world, SP_HELD_BY_SCRIPT, is_locked);
}

bool sp_control_is_locked(const sp_world *world)
{
    const control *c = sp_resource_get(world, &sp_control_resource);
    for (sp_control_holder holder = 0; holder < SP_CONTROL_HOLDER_COUNT; holder++) {
        if (c->is_held[holder]) {
            return true;
        }
    }
    return false;
}

void sp_control_filter_input(const sp_world *world, sp_input *input)
{
    if (!sp_control_is_locked(world)) {
        return;
    }
    for (sp_action action = 0; action < SP_MAX_ACTIONS; action++) {
        bool passes = action == SP_ACTION_PAUSE || sp_action_is_for_menus(action);
        input->actions[action] = passes ? input->actions[action] : 0;
    }
    input->look_px = (sp_vec2){0};
}

void sp_control_note_player(sp_world *world, sp_id player)
{
    ((control *)sp_resource_modify(world, &sp_control_resource))->player = player;
}

bool sp_control_shields(const sp_world *world, sp_id entity)
{
    const control *c = sp_resource_get(world, &sp_control_resource);
    return c->player == entity && sp_control_is_locked(world);
}

SP_FUNCTION(set_locked, sp_control_set_locked(call->world, in[0].boolean), .name = "Control.SetLocked",
            .doc = "Takes the controls from the player, who is not harmed meanwhile; or gives them back.",
            .params = {{"locked", SP_SLOT_BOOL}});

SP_FUNCTION(is_locked, out[0].boolean = sp_control_is_locked(call->world), .name = "Control.IsLocked",
            .doc = "Whether a script or a cutscene has taken them.", .results = {{"locked", SP_SLOT_BOOL}});

const sp_function *const sp_control_functions[] = {&set_locked, &is_locked, NULL};
