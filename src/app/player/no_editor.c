// Stands in for the editor's Lua functions, which would bring all of its commands into the player.
#include "edit/commands/commands.h"

SP_FUNCTION(run, sp_error_set(call->err, SP_ERR_UNSUPPORTED, "an exported game has no editor"), .name = "Editor.Run",
            .params = {{"command", SP_SLOT_TEXT}, {"arguments", SP_SLOT_VALUE, .optional = true}});

SP_FUNCTION(is_editing, out[0].boolean = false, .name = "Editor.IsEditing", .results = {{"editing", SP_SLOT_BOOL}});

const sp_function *const sp_editor_functions[] = {&run, &is_editing, NULL};
