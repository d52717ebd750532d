// The list of a project's code, and making, copying, renaming and deleting its files.
#include "editor/code/workbench.h"

#include "core/path.h"
#include "core/system.h"
#include "edit/project_files.h"

#include <string.h>

#define DIALOG "Name the File"

static const double listing_seconds = 2;

static bool is_listed(const sp_names *paths, const char *path)
{
    SP_EACH (char *const, listed, paths) {
        if (strcmp(*listed, path) == 0) {
            return true;
        }
    }
    return false;
}

static void list_files(sp_editor *editor, sp_workbench *bench)
{
    const char *root = editor->document->project->root;
    sp_names paths = {0};
    if (bench->language == SP_CODE_LUA) {
        sp_project_list_files(root, "", ".lua", &paths);
    } else {
        sp_folder_find(root, "scripts", ".c", &paths);
        sp_folder_find(root, "scripts", ".h", &paths);
    }
    SP_EACH (sp_code_file *const, file, sp_shelf_files(editor)) {
        if ((*file)->text.language == bench->language && sp_code_file_is_dirty(*file) &&
            !is_listed(&paths, (*file)->path)) {
            sp_array_push(&paths, sp_strdup((*file)->path));
        }
    }
    bool differs = paths.count != bench->paths.count;
    for (size_t i = 0; !differs && i < paths.count; i++) {
        differs = strcmp(paths.items[i], bench->paths.items[i]) != 0;
    }
    if (differs) {
        sp_editor_wake(editor, 0);
    }
    sp_names_deinit(&bench->paths);
    bench->paths = paths;
    bench->listed_time = sp_time_now();
    bench->listed_revision = editor->document->revision;
}

void sp_workbench_update(sp_editor *editor, sp_workbench *bench)
{
    if (sp_time_now() - bench->listed_time > listing_seconds || bench->listed_revision != editor->document->revision) {
        list_files(editor, bench);
    }
}

static void start_naming(sp_workbench *bench, const char *title, const char *subject, char *name)
{
    free(bench->subject);
    free(bench->name);
    free(bench->refusal);
    bench->title = title;
    bench->subject = subject ? sp_strdup(subject) : NULL;
    bench->name = name;
    bench->refusal = NULL;
}

void sp_workbench_start_new(sp_workbench *bench, const char *kind)
{
    start_naming(bench, "Create", NULL, NULL);
    bench->kind = kind;
}

static const char *stem_of(sp_editor *editor, const char *path)
{
    const char *name = sp_path_name(path);
    return sp_editor_format(editor, "%.*s", (int)(strrchr(name, '.') - name), name);
}

static sp_request request_of(sp_editor *editor, const sp_workbench *bench, sp_value *arguments, const char **path)
{
    sp_arena *arena = &editor->arena;
    sp_value name = sp_value_text(bench->name);
    const char *old = bench->subject;
    if (!old) {
        *arguments = SP_TABLE(arena, {"kind", sp_value_text(bench->kind)}, {"name", name});
        return (sp_request){"script.create", arguments, .arena = arena};
    }
    if (strcmp(bench->title, "Duplicate") == 0) {
        *arguments = SP_TABLE(arena, {"path", sp_value_text(old)}, {"name", name});
        return (sp_request){"script.duplicate", arguments, .arena = arena};
    }
    *path = sp_editor_format(editor, "%.*s%s%s", (int)(sp_path_name(old) - old), old, name.text, strrchr(old, '.'));
    *arguments = SP_TABLE(arena, {"from", sp_value_text(old)}, {"to", sp_value_text(*path)});
    return (sp_request){"asset.move", arguments, .arena = arena};
}

static void take_name(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    sp_workbench *bench = state;
    sp_value arguments;
    const char *path = NULL;
    sp_request request = request_of(editor, bench, &arguments, &path);
    sp_error err = {.message = "A name is needed."};
    if (sp_is_empty(bench->name) || !sp_document_run(editor->document, &request, &err)) {
        free(bench->refusal);
        bench->refusal = sp_strdup(err.message);
        bench->name_wants_keys = true;
        return;
    }
    sp_code_file *moved = path ? sp_shelf_find(editor, bench->subject) : NULL;
    if (moved) {
        sp_draft_keep(editor->document->project->root, moved, true);
        moved->checked_revision = 0;
        free(moved->path);
        moved->path = sp_strdup(path);
    }
    if (!bench->subject && bench->has_made) {
        bench->has_made(editor, bench->kind, bench->name);
    }
    bench->title = NULL;
    sp_workbench_open(editor, bench, path ? path : sp_value_find(&request.result, "path")->text);
    list_files(editor, bench);
    sp_document_reload(editor->document);
}

static void draw_dialog(sp_editor *editor, sp_workbench *bench)
{
    if (bench->title && !sp_gui_has_popup()) {
        sp_gui_open_popup(DIALOG);
    }
    if (!sp_gui_begin_dialog(DIALOG, (sp_vec2){380, 0})) {
        return;
    }
    if (sp_gui_popup_is_new() || bench->name_wants_keys) {
        sp_gui_focus_next();
        bench->name_wants_keys = false;
    }
    sp_gui_next_width(-1);
    bool is_named =
        sp_gui_text_field("##File name", &bench->name, "Letters, digits and underscores", 1) == SP_TYPING_ENTERED;
    if (bench->refusal) {
        sp_gui_paragraph(SP_TONE_ERROR, bench->refusal);
    }
    sp_gui_space((sp_vec2){fmax(sp_gui_room().x - 192, 0), 0});
    sp_gui_same_line();
    if (sp_gui_button("Cancel", SP_BUTTON_PLAIN, 90) || sp_gui_key_pressed("Escape") || !bench->title) {
        bench->title = NULL;
        sp_gui_close_popup();
        sp_editor_wake(editor, 0);
    }
    sp_gui_tooltip("Change nothing (Escape)");
    sp_gui_same_line();
    is_named |=
        sp_gui_button(sp_editor_format(editor, "%s##Take name", sp_or_empty(bench->title)), SP_BUTTON_PRIMARY, 90);
    sp_gui_tooltip("Take this name (Enter)");
    if (is_named && bench->title) {
        sp_editor_later(editor, take_name, bench, 0);
    }
    sp_gui_end_popup();
}

static void draw_menu(sp_editor *editor, sp_workbench *bench, const char *path, sp_code_file *unsaved)
{
    sp_error err = {0};
    const char *root = editor->document->project->root;
    if (sp_gui_menu_item("Duplicate...", NULL, false, true)) {
        start_naming(bench, "Duplicate", path, sp_format("%sCopy", stem_of(editor, path)));
    }
    if (sp_gui_menu_item("Rename File...", NULL, false, true)) {
        start_naming(bench, "Rename", path, sp_strdup(stem_of(editor, path)));
    }
    if (sp_gui_menu_item("Revert to Saved", NULL, false, unsaved != NULL) && unsaved) {
        sp_code_replace_whole(&unsaved->text, unsaved->saved);
    }
    if (sp_gui_menu_item("Open in Desktop Editor", NULL, false, true) &&
        !sp_desk_open_file(sp_editor_format(editor, "%s/%s", root, path), &err)) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
    sp_gui_separator();
    if (sp_gui_menu_item("Delete File", NULL, false, true)) {
        sp_editor_ask(editor, "asset.delete", SP_TABLE(&editor->arena, {"path", sp_value_text(path)}), 0);
    }
}

static void draw_row(sp_editor *editor, sp_workbench *bench, const char *path)
{
    sp_code_file *file = sp_shelf_find(editor, path);
    bool is_dirty = file && sp_code_file_is_dirty(file);
    bool has_marks = file && file->text.marks.count > 0;
    sp_gui_push_id(path);
    bool is_clicked = sp_gui_hot_spot("##row", (sp_vec2){sp_gui_room().x, 20});
    sp_gui_box box = sp_gui_item_box();
    if (strcmp(path, sp_or_empty(bench->path)) == 0 || sp_gui_item_is_hovered()) {
        sp_gui_draw_box(box, sp_gui_color(SP_TONE_RAISED), 4, 0);
    }
    const char *name = bench->language == SP_CODE_LUA ? stem_of(editor, path) : sp_path_name(path);
    sp_gui_draw_text((sp_vec2){box.min.x + 8, box.min.y + 2}, sp_gui_color(has_marks ? SP_TONE_ERROR : SP_TONE_TEXT),
                     name, box.max.x - box.min.x - 26);
    if (is_dirty) {
        sp_gui_draw_circle((sp_vec2){box.max.x - 10, box.min.y + 10}, 3.5, sp_gui_color(SP_TONE_ACCENT), 0);
    }
    sp_gui_name_item(sp_editor_format(editor, "File %s%s", sp_path_name(path), is_dirty ? " *" : ""));
    sp_gui_tooltip(path);
    if (sp_gui_begin_context_menu("File menu")) {
        draw_menu(editor, bench, path, is_dirty ? file : NULL);
        sp_gui_end_popup();
    }
    sp_gui_pop_id();
    if (is_clicked) {
        sp_workbench_open(editor, bench, path);
    }
}

static const sp_code_group *group_of(const sp_workbench *bench, const char *path)
{
    const sp_code_group *group = bench->groups;
    while (group->title && group->folder[0] && !sp_path_below(path, group->folder)) {
        group++;
    }
    return sp_path_below(path, "types") ? NULL : group; // Those are generated, for other editors.
}

static void draw_group(sp_editor *editor, sp_workbench *bench, const sp_code_group *group)
{
    bool is_wanted = group->kind != NULL;
    SP_EACH (char *const, path, &bench->paths) {
        is_wanted = is_wanted || group_of(bench, *path) == group;
    }
    if (!is_wanted) {
        return;
    }
    sp_gui_caption(SP_TONE_DIM, group->title, sp_gui_room().x - sp_gui_row_height() - 8);
    if (group->kind) {
        sp_gui_same_line();
        if (sp_gui_tool(SP_ICON_ADD, sp_editor_format(editor, "New %s", group->kind), false)) {
            sp_workbench_start_new(bench, group->kind);
        }
    }
    SP_EACH (char *const, path, &bench->paths) {
        if (group_of(bench, *path) == group) {
            draw_row(editor, bench, *path);
        }
    }
}

void sp_workbench_draw_list(sp_editor *editor, sp_workbench *bench)
{
    editor->middle_fills_window = bench->fills_window;
    if (bench->listed_time == 0) {
        list_files(editor, bench);
    }
    if (sp_gui_begin_area("Files", (sp_vec2){sp_clamp(round(sp_gui_room().x * 0.17), 146, 220), 0}, SP_AREA_PADDED)) {
        for (const sp_code_group *group = bench->groups; group->title; group++) {
            draw_group(editor, bench, group);
        }
        sp_gui_end_area();
    }
    draw_dialog(editor, bench);
    sp_gui_same_line_after(0);
}
