// Several commands as one: from a list, or from a script.
#include "edit/commands/commands.h"

#include "asset/locate.h"
#include "edit/history.h"

typedef struct batched {
    char *name;
    sp_value *arguments;
} batched;

typedef struct batching {
    char *title;
    SP_ARRAY(batched) commands;
    char *script;
} batching;

static const sp_field batched_fields[] = {
    SP_FIELD(batched, name, "command", .doc = "Its name."),
    SP_FIELD(batched, arguments, "arguments", .doc = "An object of them."),
};

static const sp_type batched_type = SP_TYPE(batched, "BatchedCommand", batched_fields, .doc = "One of several.");

static const sp_field batch_fields[] = {
    SP_LIST_FIELD(batching, commands, "commands", .item = &(const sp_field)SP_STRUCT_ITEM(batched, &batched_type),
                  .doc = "In order."),
    SP_FIELD(batching, title, "title", .doc = "What the history calls the step."),
};

static const sp_field script_fields[] = {
    SP_FIELD_AS(SP_KIND_ASSET, batching, script, "path", .doc = "A Lua file in the project."),
};

static void set_title(sp_edit *edit, const char *title)
{
    if (!sp_is_empty(title)) {
        free(edit->step->title);
        edit->step->title = sp_strdup(title);
    }
}

static bool run_all(sp_edit *edit, const void *arguments)
{
    const batching *given = arguments;
    set_title(edit, given->title);
    sp_value results = SP_EMPTY_LIST;
    for (size_t i = 0; i < given->commands.count; i++) {
        const batched *command = &given->commands.items[i];
        sp_value result;
        if (!sp_edit_run(edit, sp_or_empty(command->name), command->arguments, &result)) {
            return sp_error_prefix(edit->err, "commands[%zu]: ", i);
        }
        sp_value_append(edit->arena, &results, NULL, result);
    }
    sp_value_append(edit->arena, &edit->result, "results", results);
    return true;
}

static bool run_script(sp_edit *edit, const void *arguments)
{
    const char *name = sp_or_empty(((const batching *)arguments)->script);
    sp_document *document = edit->document;
    if (document->is_in_script) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "a script cannot run another; use require");
    }
    char *path = sp_asset_locate(document->project->root, name, edit->err);
    if (!path) {
        return false;
    }
    set_title(edit, name);
    sp_document_settle(document);
    sp_scripts *scripts = document->host.parts(document->game).scripts;
    sp_edit_watch_all(edit);
    document->is_in_script = true;
    bool ok = sp_scripts_run_to_end(scripts, path, edit->err);
    document->is_in_script = false;
    sp_edit_keep_changed(edit);
    free(path);
    return ok;
}

static const sp_edit_command batch_command = {
    SP_TYPE(batching, "edit.batch", batch_fields,
            .doc = "Runs commands as one step, all or none, and gives their `results`."),
    run_all, "Batch"};

static const sp_edit_command script_command = {
    SP_TYPE(batching, "script.run", script_fields,
            .doc = "Runs an editor script. Its commands and its changes to entities are one step, all or none."),
    run_script, "Run Script"};

const sp_edit_command *const sp_batch_commands[] = {&batch_command, &script_command, NULL};

/// Scripts hold an entity as its id, a whole number.
static void number_entities(sp_value *value)
{
    if (sp_value_is_entity(value)) {
        *value = (sp_value){SP_VALUE_INT, .key = value->key, .integer = (int64_t)value->redirected_id};
    }
    for (uint32_t i = 0; sp_value_has_children(value) && i < value->count; i++) {
        number_entities(&value->items[i]);
    }
}

static sp_value run_for_script(sp_call *call, const char *name, const sp_value *arguments)
{
    sp_document *document = sp_document_of(call->world);
    if (!document) {
        sp_error_set(call->err, SP_ERR_UNSUPPORTED, "there is no editor here; this is for editor scripts and systems");
        return SP_NIL;
    }
    sp_request request = {name, arguments->kind == SP_VALUE_NIL ? NULL : arguments, .arena = call->arena};
    sp_document_run(document, &request, call->err);
    number_entities(&request.result);
    return request.result;
}

SP_FUNCTION(run, out[0].value = run_for_script(call, in[0].text, &in[1].value), .name = "Editor.Run",
            .doc = "Runs one of the editor's commands, so that it can be undone. Only in the editor.", .cost = 500,
            .params = {{"command", SP_SLOT_TEXT}, {"arguments", SP_SLOT_VALUE, .optional = true}},
            .results = {{"result", SP_SLOT_VALUE}});

SP_FUNCTION(is_editing, out[0].boolean = sp_document_of(call->world) != NULL, .name = "Editor.IsEditing",
            .doc = "Whether this is the scene that an editor has open, and not a game that plays.",
            .results = {{"editing", SP_SLOT_BOOL}});

const sp_function *const sp_editor_functions[] = {&run, &is_editing, NULL};
