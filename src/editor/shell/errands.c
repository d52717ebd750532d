// What panels ask of the editor.
#include "editor/shell/shell.h"

#include "core/log.h"
#include "core/system.h"

static bool run_request(sp_editor *editor, sp_request *request)
{
    sp_error err;
    sp_editor_wake(editor, 0);
    if (!sp_document_run(editor->document, request, &err)) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
        return false;
    }
    return true;
}

bool sp_editor_run(sp_editor *editor, const char *command, sp_value arguments, sp_value *result)
{
    sp_request request = {command, &arguments, .arena = &editor->arena};
    bool ok = run_request(editor, &request);
    if (result) {
        *result = request.result;
    }
    return ok;
}

void sp_editor_ask(sp_editor *editor, const char *command, sp_value arguments, uint64_t gesture)
{
    // A copy, since an earlier command may free what the arguments borrow from the world.
    sp_array_push(&editor->errands, (sp_errand){command, sp_value_copy(&editor->arena, &arguments), gesture});
}

void sp_editor_later(sp_editor *editor, void (*run)(sp_editor *editor, void *state, int parameter), void *state,
                     int parameter)
{
    sp_array_push(&editor->errands, (sp_errand){.run = run, .state = state, .parameter = parameter});
}

void sp_errands_run(sp_editor *editor)
{
    while (editor->errands.count > 0) {
        sp_editor_wake(editor, 0);
        sp_errand errand = editor->errands.items[0];
        sp_array_erase(&editor->errands, 0, 1);
        if (errand.run) {
            errand.run(editor, errand.state, errand.parameter);
        } else {
            run_request(editor, &(sp_request){errand.command, &errand.arguments, errand.gesture});
        }
    }
}

void sp_status_set(sp_editor *editor, sp_gui_tone tone, char *text)
{
    free(editor->status);
    editor->status = text;
    editor->status_tone = tone;
    editor->status_time = sp_time_now();
    sp_editor_wake(editor, 0);
}

void sp_editor_say(sp_editor *editor, sp_gui_tone tone, const char *format, ...)
{
    sp_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    sp_text_vprintf(&text, format, arguments);
    va_end(arguments);
    if (tone == SP_TONE_ERROR || tone == SP_TONE_WARNING) {
        sp_log(tone == SP_TONE_ERROR ? "stdError" : "stdWarn", "EDITOR", "%s", sp_or_empty(text.chars));
    }
    sp_status_set(editor, tone, text.chars);
}

void sp_editor_wake(sp_editor *editor, double seconds)
{
    editor->next_frame = fmin(editor->next_frame, sp_time_now() + seconds);
}

const char *sp_editor_format(sp_editor *editor, const char *format, ...)
{
    sp_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    sp_text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *copy = sp_arena_strdup(&editor->arena, sp_or_empty(text.chars));
    sp_text_deinit(&text);
    return copy;
}

sp_value sp_editor_one(sp_editor *editor, sp_id id)
{
    sp_value list = SP_EMPTY_LIST;
    sp_value_append(&editor->arena, &list, NULL, sp_value_entity(&editor->arena, id));
    return list;
}

void *sp_editor_state(const sp_editor *editor, const sp_panel *panel)
{
    SP_EACH (const sp_open_panel, open, &editor->panels) {
        if (open->panel == panel) {
            return open->state;
        }
    }
    return NULL;
}

bool sp_editor_has_selection(const sp_editor *editor, const void *state, int parameter)
{
    (void)state;
    (void)parameter;
    return editor->document->selection.count > 0;
}

void sp_editor_ask_to_set(sp_editor *editor, sp_id id, const char *path, sp_value value, uint64_t gesture)
{
    sp_editor_ask(editor, "field.set",
                  SP_TABLE(&editor->arena, {"entities", sp_editor_one(editor, id)}, {"path", sp_value_text(path)},
                           {"value", value}),
                  gesture);
}

void sp_editor_ask_to_select(sp_editor *editor, sp_value entities, const char *mode)
{
    sp_editor_ask(editor, "selection.set",
                  SP_TABLE(&editor->arena, {"entities", entities}, {"mode", sp_value_text(mode)}), 0);
}
