// The Edit and Play menus.
#include "editor/panels.h"

#include "editor/code/shelf.h"
#include "reflect/json.h"

#include <string.h>

static bool can_undo(const sp_editor *editor, const void *state, int forwards)
{
    (void)state;
    return (forwards ? sp_document_redo_title : sp_document_undo_title)(editor->document) != NULL;
}

static void copy(sp_editor *editor, void *state, int cuts)
{
    (void)state;
    sp_value result;
    if (!sp_editor_run(editor, "entity.copy", SP_EMPTY_TABLE, &result)) {
        return;
    }
    sp_text text = {0};
    sp_json_append_file(&text, sp_value_find(&result, "scene"));
    sp_clipboard_set(text.chars);
    sp_text_deinit(&text);
    if (cuts) {
        sp_editor_run(editor, "entity.delete", SP_EMPTY_TABLE, NULL);
    }
}

static void paste(sp_editor *editor, void *state, int as_child)
{
    (void)state;
    char *text = sp_clipboard_get();
    sp_value scene;
    if (sp_json_parse(text, strlen(text), &editor->arena, &scene, NULL)) {
        sp_id parent = as_child ? sp_node_id(editor->document->world, sp_document_active(editor->document)) : 0;
        sp_editor_run(editor, "entity.paste",
                      SP_TABLE(&editor->arena, {"scene", scene}, {"parent", sp_value_entity(&editor->arena, parent)}),
                      NULL);
    } else {
        sp_editor_say(editor, SP_TONE_WARNING, "the clipboard holds no entities");
    }
    free(text);
}

static bool is_playing(const sp_editor *editor, const void *state, int parameter)
{
    (void)state;
    (void)parameter;
    return editor->document->play != NULL;
}

static bool is_paused(const sp_editor *editor, const void *state, int parameter)
{
    return is_playing(editor, state, parameter) && editor->document->is_paused;
}

static void pause_or_go_on(sp_editor *editor, void *state, int parameter)
{
    sp_editor_run(editor, "play.pause",
                  SP_TABLE(&editor->arena, {"paused", sp_value_bool(!is_paused(editor, state, parameter))}), NULL);
}

static const sp_editor_action actions[] = {
    {"Edit", "Undo", "Ctrl+Z", "edit.undo", .is_enabled = can_undo, .repeats = true},
    {"Edit", "Redo", "Ctrl+Shift+Z", "edit.redo", .parameter = true, .is_enabled = can_undo, .repeats = true},
    {NULL, "Redo", "Ctrl+Y", "edit.redo", .parameter = true, .is_enabled = can_undo, .repeats = true},
    {"Edit", "Cut", "Ctrl+X", .run = copy, .parameter = true, .is_enabled = sp_editor_has_selection,
     .starts_group = true},
    {"Edit", "Copy", "Ctrl+C", .run = copy, .is_enabled = sp_editor_has_selection},
    {"Edit", "Paste", "Ctrl+V", .run = paste},
    {"Edit", "Paste as Child", "Ctrl+Shift+V", .run = paste, .parameter = true, .is_enabled = sp_editor_has_selection},
    {"Edit", "Duplicate", "Ctrl+D", "entity.duplicate", .is_enabled = sp_editor_has_selection},
    {"Edit", "Delete", "Delete", .run = sp_viewport_delete, .is_enabled = sp_editor_has_selection},
    {"Edit", "Select All", "Ctrl+A", "selection.all", .starts_group = true},
    {"Edit", "Select None", "Escape", "selection.set", .is_enabled = sp_editor_has_selection},
    {"Play", "Start", "F5", .run = sp_shelf_play},
    {"Play", "Pause", "F6", .run = pause_or_go_on, .is_enabled = is_playing, .is_checked = is_paused},
    {"Play", "Step", "F7", "play.step", .repeats = true},
    {"Play", "Stop", "F8", "play.stop", .is_enabled = is_playing},
    {0},
};

const sp_panel sp_edit_actions_panel = {"Edit", .dock = SP_DOCK_NONE, .actions = actions};
