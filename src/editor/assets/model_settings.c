// The dialog for a model's import settings. They are written together, since each writing is a step with a file.
#include "editor/assets/browser.h"

#include "asset/import_settings.h"
#include "core/path.h"
#include "editor/inspector/form.h"
#include "editor/panels.h"
#include "reflect/get.h"
#include "reflect/patch.h"

#include <string.h>

#define TITLE "Import Settings"

typedef struct model_settings {
    char *path; ///< NULL while the dialog is closed.
    sp_import_settings draft;
    sp_form_memory memory;
} model_settings;

void sp_browser_edit_settings(sp_editor *editor, const char *path)
{
    model_settings *m = sp_editor_state(editor, &sp_model_settings_panel);
    char *whole = sp_path_join(editor->document->project->root, path);
    char *file = sp_import_settings_path(whole);
    sp_import_settings_deinit(&m->draft);
    sp_error err;
    if (sp_import_settings_load(file, &m->draft, &err)) {
        free(m->path);
        m->path = sp_strdup(path);
    } else {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
    free(file);
    free(whole);
}

static void change(const sp_form *form, const char *path, const sp_value *value)
{
    sp_editor *editor = form->editor;
    model_settings *m = sp_editor_state(editor, &sp_model_settings_panel);
    const char *name = strchr(path, '.') + 1;
    sp_value defaults = sp_object_get(&sp_import_settings_type, sp_import_settings_type.defaults, &editor->arena);
    sp_value table = SP_TABLE(&editor->arena, {name, value ? *value : *sp_value_find(&defaults, name)});
    sp_error err;
    if (!sp_import_settings_set(&m->draft, &table, &err)) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
    sp_editor_wake(editor, 0);
}

/// Returns whether the dialog is done with.
static bool draw_form(sp_editor *editor, model_settings *m)
{
    const sp_type *type = &sp_import_settings_type;
    sp_arena *arena = &editor->arena;
    bool is_cancelled = sp_gui_key_pressed("Escape") && !sp_gui_is_typing();
    sp_gui_paragraph(SP_TONE_DIM, m->path);
    sp_value all = sp_object_get(type, &m->draft, arena);
    sp_value values = sp_value_without(arena, &all, "version");
    sp_value stated = sp_object_get_authored(type, &m->draft, NULL, 0, arena);
    sp_form_fields(&(sp_form){editor, &m->memory, change}, "Import", type, &values, &stated);
    sp_gui_space((sp_vec2){0, 4});
    sp_gui_space((sp_vec2){fmax(sp_gui_room().x - 192, 0), 0});
    sp_gui_same_line();
    is_cancelled |= sp_gui_button("Cancel", SP_BUTTON_PLAIN, 90);
    sp_gui_same_line();
    bool is_applied = sp_gui_button("Apply", SP_BUTTON_PRIMARY, 90);
    if (is_applied) {
        sp_editor_ask(
            editor, "asset.settings",
            SP_TABLE(arena, {"path", sp_value_text(m->path)}, {"settings", sp_object_get(type, &m->draft, arena)}), 0);
    }
    return is_applied || is_cancelled;
}

static void draw(sp_editor *editor, void *state)
{
    model_settings *m = state;
    if (m->path && !sp_gui_has_popup()) {
        sp_gui_open_popup(TITLE);
    }
    if (!sp_gui_begin_dialog(TITLE, (sp_vec2){380, 0})) {
        return;
    }
    if (!m->path || draw_form(editor, m)) {
        free(m->path);
        m->path = NULL;
        sp_gui_close_popup();
        sp_editor_wake(editor, 0);
    }
    sp_gui_end_popup();
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    model_settings *m = state;
    sp_form_memory_deinit(&m->memory);
    sp_import_settings_deinit(&m->draft);
    free(m->path);
}

const sp_panel sp_model_settings_panel = {
    TITLE, .dock = SP_DOCK_NONE, .state.size = sizeof(model_settings), .deinit = deinit, .draw = draw,
};
