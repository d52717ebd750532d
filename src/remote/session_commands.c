// Our commands that are about the session, and not the scene.
#include "remote/session.h"

static const sp_field subscription_fields[] = {
    SP_FIELD(sp_subscription, changes, "changes", .doc = "A `changed` message after each change."),
    SP_FIELD(sp_subscription, tree, "tree", .doc = "A `scene_tree` when entities come, go, move or are renamed."),
    SP_FIELD(sp_subscription, telemetry, "telemetry", .doc = "A `telemetry` message twice a second."),
};

static const sp_subscription subscription_defaults = {.tree = true, .telemetry = true};

static bool subscribe(sp_session *session, const void *arguments)
{
    session->subscription = *(const sp_subscription *)arguments;
    return true;
}

static void list_types(const sp_remote_command *const *commands, sp_command_types *types)
{
    for (; *commands; commands++) {
        sp_array_push(types, &(*commands)->type);
    }
}

void sp_remote_list_storming_commands(sp_command_types *types)
{
    list_types(sp_storming_commands, types);
}

void sp_remote_list_own_commands(sp_command_types *types)
{
    list_types(sp_session_commands, types);
}

static bool list(sp_session *session, const void *arguments)
{
    (void)arguments;
    sp_command_types types = {0};
    SP_EACH (const sp_edit_command *const, command, &session->document->commands) {
        sp_array_push(&types, &(*command)->type);
    }
    sp_remote_list_own_commands(&types);
    sp_remote_list_storming_commands(&types);
    sp_value rows = SP_EMPTY_LIST;
    SP_EACH (const sp_type *const, type, &types) {
        sp_value row = SP_EMPTY_TABLE;
        sp_session_put(session, &row, "name", sp_value_text((*type)->name));
        sp_session_put(session, &row, "description", sp_value_text((*type)->doc));
        sp_session_put(session, &row, "schema", session->desc.schema(*type, &session->arena));
        sp_session_put(session, &rows, NULL, row);
    }
    sp_array_deinit(&types);
    sp_session_put(session, &session->result, "commands", rows);
    return true;
}

static bool sync_frame(sp_session *session, const void *arguments)
{
    (void)arguments;
    if (!session->frames.memory) {
        return sp_fail(&session->err, SP_ERR_CONFLICT, "there are no frames without --shm; view.screenshot saves one");
    }
    sp_session_follow_edits(session);
    if (!sp_frames_update(session, &session->err)) {
        return false;
    }
    sp_value *result = &session->result;
    sp_session_put(session, result, "frame", sp_value_int(session->frames.count));
    sp_session_put(session, result, "width", sp_value_int(session->document->outlook.width));
    sp_session_put(session, result, "height", sp_value_int(session->document->outlook.height));
    sp_session_put(session, result, "pixels", sp_value_text(session->desc.is_bgra ? "bgra" : "rgba"));
    return true;
}

static const sp_remote_command list_command = {
    SP_NO_ARGUMENTS("commands.list",
                    .doc = "Gives all `commands`, each with its `name`, `description` and the JSON `schema` of its "
                           "arguments."),
    list};

static const sp_remote_command subscribe_command = {SP_TYPE(sp_subscription, "notices.set", subscription_fields,
                                                            .defaults = &subscription_defaults,
                                                            .doc = "Chooses what is sent unasked."),
                                                    subscribe};

static const sp_remote_command sync_command = {
    SP_NO_ARGUMENTS("frame.sync", .doc =
                                      "Replies once the shared memory shows all that went before, with the `frame`'s "
                                      "number, `width`, `height` and order of `pixels`."),
    sync_frame};

const sp_remote_command *const sp_session_commands[] = {&list_command, &subscribe_command, &sync_command, NULL};
