#include "editor/files/dialog.h"

#include "core/file.h"
#include "core/path.h"

#include <string.h>

static const double row_height = 22;

typedef struct sp_file_dialog {
    sp_file_dialog_desc desc;
    char *folder, *name;
    sp_names folders, files;
    char *complaint;
    char *answer; ///< Chosen; or, while there is a complaint, waiting to be confirmed.
    bool is_new, wants_keyboard;
} dialog;

static void replace(char **text, char *fresh)
{
    free(*text);
    *text = fresh;
}

static void complain(dialog *d, char *complaint)
{
    replace(&d->complaint, complaint);
    replace(&d->answer, NULL);
}

static void enter_folder(dialog *d, const char *path)
{
    sp_names names = {0};
    sp_error err;
    if (!sp_folder_list(path, &names, &err)) {
        complain(d, sp_strdup(err.message));
        return;
    }
    char *real = sp_file_real_path(path);
    replace(&d->folder, real ? real : sp_strdup(path));
    complain(d, NULL);
    sp_names_deinit(&d->folders);
    sp_names_deinit(&d->files);
    SP_EACH (char *, name, &names) {
        char *whole = sp_path_join(d->folder, *name);
        sp_file_kind kind = (*name)[0] == '.' ? SP_FILE_MISSING : sp_file_kind_of(whole);
        if (kind == SP_FILE_FOLDER) {
            sp_array_push(&d->folders, sp_strdup(*name));
        } else if (kind == SP_FILE_REGULAR && d->desc.kind != SP_DIALOG_FOLDER && d->desc.accepts(*name)) {
            sp_array_push(&d->files, sp_strdup(*name));
        }
        free(whole);
    }
    sp_names_deinit(&names);
}

void sp_file_dialog_close(sp_editor *editor)
{
    dialog *d = editor->file_dialog;
    if (d) {
        sp_names_deinit(&d->folders);
        sp_names_deinit(&d->files);
        complain(d, NULL);
        free(d->folder);
        free(d->name);
        free(d);
        editor->file_dialog = NULL;
    }
}

void sp_file_dialog_open(sp_editor *editor, const sp_file_dialog_desc *desc)
{
    sp_file_dialog_close(editor);
    dialog *d = editor->file_dialog = sp_new(dialog);
    *d = (dialog){*desc, .name = sp_strdup(desc->name), .is_new = true, .wants_keyboard = true};
    const char *starts[] = {desc->folder, sp_home_folder(), "/"};
    for (size_t i = 0; i < SP_COUNT(starts) && !d->folder; i++) {
        enter_folder(d, sp_or_empty(starts[i]));
    }
    sp_editor_wake(editor, 0);
}

static void deliver(sp_editor *editor, void *state, int parameter)
{
    (void)state;
    (void)parameter;
    sp_file_dialog_desc desc = editor->file_dialog->desc;
    char *path = sp_strdup(editor->file_dialog->answer);
    sp_file_dialog_close(editor);
    desc.chosen(editor, desc.state, path);
    free(path);
}

static char *typed_path(const dialog *d)
{
    const char *name = sp_or_empty(d->name);
    if (name[0] == '~' && (name[1] == '/' || name[1] == '\0') && sp_home_folder()) {
        return sp_format("%s%s", sp_home_folder(), name + 1);
    }
    return name[0] == '/' ? sp_strdup(name) : name[0] ? sp_path_join(d->folder, name) : sp_strdup(d->folder);
}

/// Returns whether the dialog has its answer.
static bool submit(dialog *d)
{
    char *path = typed_path(d);
    if (d->desc.kind != SP_DIALOG_FOLDER && sp_file_kind_of(path) == SP_FILE_FOLDER) {
        enter_folder(d, path);
        replace(&d->name, NULL);
        free(path);
        return false;
    }
    if (d->desc.kind == SP_DIALOG_SAVE && !d->desc.accepts(path)) {
        replace(&path, sp_format("%s%s", path, d->desc.extension));
    }
    sp_file_kind found = sp_file_kind_of(path);
    bool is_confirmed = d->answer && strcmp(d->answer, path) == 0;
    complain(d, NULL);
    if (d->desc.kind == SP_DIALOG_SAVE && found != SP_FILE_MISSING && !is_confirmed) {
        d->complaint = sp_format("%s exists. Choose it again to replace it.", sp_path_name(path));
    } else if (d->desc.kind != SP_DIALOG_SAVE &&
               found != (d->desc.kind == SP_DIALOG_OPEN ? SP_FILE_REGULAR : SP_FILE_FOLDER)) {
        d->complaint = sp_format("There is no such %s.", d->desc.kind == SP_DIALOG_OPEN ? "file" : "folder");
    }
    d->answer = path;
    return !d->complaint;
}

static void draw_places(sp_editor *editor, dialog *d)
{
    const char *project = editor->document ? editor->document->project->root : NULL;
    char *above = sp_path_parent(d->folder);
    const char *places[][3] = {
        {SP_ICON_UP, "Up a folder", above},
        {SP_ICON_HOME, "Home folder", sp_home_folder()},
        {SP_ICON_CUBES, "Project folder", project},
    };
    for (size_t i = 0; i < SP_COUNT(places); i++) {
        if (places[i][2] && sp_gui_tool(places[i][0], places[i][1], false)) {
            enter_folder(d, places[i][2]);
        }
        if (places[i][2]) {
            sp_gui_same_line();
        }
    }
    free(above);
    double room = sp_gui_room().x;
    const char *shown = d->folder;
    while (sp_gui_text_width(shown) > room && strchr(shown + 1, '/')) {
        shown = strchr(shown + 1, '/');
    }
    sp_gui_caption(SP_TONE_DIM, shown, room);
}

/// Returns whether a file was double-clicked.
static bool draw_entries(sp_editor *editor, dialog *d)
{
    size_t first = 0;
    size_t end = 0;
    sp_vec2 top = sp_gui_rows(d->folders.count + d->files.count, row_height, &first, &end);
    for (size_t i = first; i < end; i++) {
        bool is_folder = i < d->folders.count;
        const char *name = is_folder ? d->folders.items[i] : d->files.items[i - d->folders.count];
        sp_gui_set_pen((sp_vec2){top.x, top.y + row_height * (double)i});
        sp_gui_row(sp_editor_format(editor, "%s  %s", is_folder ? SP_ICON_FOLDER : SP_ICON_FILE, name),
                   strcmp(name, sp_or_empty(d->name)) == 0);
        sp_gui_name_item(name);
        if (!sp_gui_item_is_hovered() || !sp_gui_mouse_pressed(0)) {
            continue;
        }
        if (!is_folder || d->desc.kind == SP_DIALOG_FOLDER) {
            replace(&d->name, sp_strdup(name));
        }
        if (sp_gui_mouse_double_clicked() && is_folder) {
            enter_folder(d, sp_editor_format(editor, "%s/%s", d->folder, name));
            replace(&d->name, d->desc.kind == SP_DIALOG_SAVE ? sp_strdup(d->name) : NULL);
            sp_gui_set_scroll(0);
        }
        return sp_gui_mouse_double_clicked() && !is_folder;
    }
    return false;
}

static bool draw_name(dialog *d)
{
    if (d->wants_keyboard) {
        sp_gui_focus_next();
    }
    sp_gui_next_width(-1);
    d->wants_keyboard = sp_gui_text_field("##File name", &d->name, "A name, or a whole path", 1) == SP_TYPING_ENTERED;
    return d->wants_keyboard;
}

bool sp_file_dialog_is_opening(const sp_editor *editor)
{
    return editor->file_dialog && editor->file_dialog->is_new;
}

void sp_file_dialog_draw(sp_editor *editor)
{
    dialog *d = editor->file_dialog;
    const char *label = d ? sp_editor_format(editor, "%s###files", d->desc.title) : "###files";
    if (d && d->is_new) {
        sp_gui_open_popup(label);
        d->is_new = false;
    }
    if (!sp_gui_begin_dialog(label, (sp_vec2){640, 460})) {
        return;
    }
    bool is_over = !d;
    if (d) {
        draw_places(editor, d);
        bool submits = false;
        if (sp_gui_begin_area("entries", (sp_vec2){0, -2 * sp_gui_row_height() - 10},
                              SP_AREA_FILLED | SP_AREA_PADDED)) {
            submits = draw_entries(editor, d);
            sp_gui_end_area();
        }
        submits |= draw_name(d);
        sp_gui_caption(SP_TONE_WARNING, sp_or_empty(d->complaint), sp_gui_room().x - 192);
        sp_gui_name_item(sp_or_empty(d->complaint));
        sp_gui_same_line();
        is_over = sp_gui_button("Cancel", SP_BUTTON_PLAIN, 90) || sp_gui_key_pressed("Escape");
        sp_gui_same_line();
        submits |= sp_gui_button(d->desc.verb, SP_BUTTON_PRIMARY, 90);
        if (!is_over && submits && submit(d)) {
            sp_editor_later(editor, deliver, NULL, 0);
            is_over = true;
        }
    }
    if (is_over) {
        sp_gui_close_popup();
    }
    sp_gui_end_popup();
}
