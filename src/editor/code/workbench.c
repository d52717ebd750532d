// The file in hand.
#include "editor/code/workbench.h"

#include "core/path.h"

void sp_workbench_deinit(sp_workbench *bench)
{
    sp_code_view_deinit(&bench->view);
    sp_names_deinit(&bench->paths);
    free(bench->path);
    free(bench->fault);
    free(bench->subject);
    free(bench->name);
    free(bench->refusal);
}

sp_code_file *sp_workbench_open(sp_editor *editor, sp_workbench *bench, const char *path)
{
    char *copy = sp_strdup(path);
    sp_error err;
    sp_code_file *file = sp_shelf_open(editor, copy, &err);
    free(bench->path);
    free(bench->fault);
    bench->path = copy;
    bench->fault = file ? NULL : sp_strdup(err.message);
    bench->view.wants_keys = true;
    bench->listed_time = 0;
    sp_editor_wake(editor, 0);
    return file;
}

static void save(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_code_file *file = sp_shelf_find(editor, ((sp_workbench *)state)->path);
    if (file) {
        sp_shelf_save(editor, file);
    }
}

void sp_workbench_draw_tools(sp_editor *editor, sp_workbench *bench, sp_code_file *file, double spare)
{
    bool is_dirty = sp_code_file_is_dirty(file);
    double tools_width = 3 * (sp_gui_row_height() + 4) + 8;
    sp_gui_caption(is_dirty ? SP_TONE_ACCENT : SP_TONE_DIM,
                   sp_editor_format(editor, "%s %s", sp_path_name(file->path), is_dirty ? SP_DIRTY_MARK : ""),
                   fmax(sp_gui_room().x - tools_width - spare, 1));
    sp_gui_tooltip(file->path);
    sp_gui_same_line();
    bool saves = sp_gui_tool(SP_ICON_SAVE, "Save this file (Ctrl+S)", is_dirty);
    sp_gui_same_line_after(2);
    if (sp_gui_tool(SP_ICON_SEARCH, "Find and replace (Ctrl+F, Ctrl+H)", false)) {
        sp_code_open_bar(&bench->view, &file->text, SP_BAR_REPLACE);
    }
    sp_gui_same_line_after(2);
    bench->fills_window ^= sp_gui_tool(SP_ICON_SCALE, "Fill the window", bench->fills_window);
    // With nothing to save here, the key is left to the scene.
    if (is_dirty && !sp_gui_has_popup() && sp_gui_shortcut("Ctrl+S", false)) {
        editor->holds_shortcuts = saves = true;
    }
    if (saves) {
        sp_editor_later(editor, save, bench, 0);
    }
}

void sp_workbench_draw_notice(sp_editor *editor, sp_workbench *bench, sp_code_file *file)
{
    if (file->disk == SP_DISK_GONE) {
        sp_gui_paragraph(SP_TONE_WARNING, "This file has been deleted. Save it to keep your changes.");
        sp_gui_name_item("File deleted");
    }
    if (file->disk != SP_DISK_CHANGED) {
        return;
    }
    sp_gui_caption(SP_TONE_WARNING, "It has changed on disk.", fmax(sp_gui_room().x - 180, 1));
    sp_gui_same_line();
    sp_error err;
    if (sp_gui_button("Reload", SP_BUTTON_PLAIN, 72)) {
        bench->view.wants_keys = bench->view.shows_caret = true;
        if (!sp_code_file_reload(file, editor->document->project->root, &err)) {
            sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
        }
    }
    sp_gui_tooltip("Take what is on disk. Ctrl+Z brings your text back.");
    sp_gui_same_line();
    if (sp_gui_button("Keep Mine", SP_BUTTON_PLAIN, 94)) {
        bench->view.wants_keys = true;
        file->disk = SP_DISK_AGREES;
    }
    sp_gui_tooltip("Keep your text. Saving will replace what is on disk.");
}
