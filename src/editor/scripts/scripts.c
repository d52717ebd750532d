// The editor for a project's C scripts.
#include "core/path.h"
#include "editor/code/workbench.h"
#include "editor/panels.h"
#include "editor/scripts/build.h"
#include "editor/scripts/registering.h"
#include "editor/ui/typing.h"
#include "script/native.h"

#include <string.h>

static const double output_height = 96;
static const double poll_seconds = 0.1;

/// Only one file may define sp_register_scripts.
static const sp_code_group first_groups[] = {{"C files", "scripts", "script"}, {0}};
static const sp_code_group later_groups[] = {{"C files", "scripts", "source"}, {0}};

typedef struct scripts {
    sp_workbench bench;
    sp_tasks *tasks;
    sp_script_build build; ///< Its root is NULL before the first.
    bool is_building;
    sp_diagnostics diagnostics;
    sp_names names; ///< That the open menu offers.
} scripts;

static void start_build(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    scripts *s = state;
    if (s->is_building || !sp_shelf_save_all(editor, SP_CODE_C)) {
        return;
    }
    s->tasks = s->tasks ? s->tasks : sp_tasks_create();
    sp_script_build_deinit(&s->build);
    sp_script_build_init(&s->build, editor->document->project->root);
    sp_tasks_post(s->tasks, &s->build.task);
    s->is_building = true;
}

static void finish_build(sp_editor *editor, scripts *s)
{
    s->is_building = false;
    sp_diagnostics_deinit(&s->diagnostics);
    sp_diagnostics_read(&s->diagnostics, sp_or_empty(s->build.output.chars), &s->bench.paths);
    SP_EACH (sp_code_file *const, file, sp_shelf_files(editor)) {
        sp_code_clear_marks(&(*file)->text, (*file)->text.language != SP_CODE_C);
        (*file)->checked_revision = 0;
    }
    SP_EACH (const sp_diagnostic, diagnostic, &s->diagnostics) {
        sp_error err;
        sp_code_file *file = diagnostic->path ? sp_shelf_open(editor, diagnostic->path, &err) : NULL;
        if (file) {
            sp_code_add_mark(&file->text, diagnostic->line, diagnostic->message, diagnostic->is_warning, false);
        }
    }
    if (s->build.has_succeeded) {
        sp_editor_say(editor, SP_TONE_GOOD, "Built the C scripts. The next Play uses them.");
    } else {
        sp_editor_say(editor, SP_TONE_ERROR, "%s",
                      s->diagnostics.count > 0 ? "the C scripts do not build; see the list under the code"
                                               : s->build.err.message);
    }
}

static void list_names(sp_editor *editor, scripts *s)
{
    sp_names_deinit(&s->names);
    SP_EACH (char *const, path, &s->bench.paths) {
        sp_error err;
        const sp_code_file *file = sp_shelf_open(editor, *path, &err);
        sp_list_registered_scripts(file ? file->text.bytes.chars : "", &s->names);
    }
}

/// The file that defines sp_register_scripts; or NULL.
static sp_code_file *find_registrar(sp_editor *editor, const scripts *s)
{
    SP_EACH (char *const, path, &s->bench.paths) {
        sp_error err;
        sp_code_file *file = sp_shelf_open(editor, *path, &err);
        if (file && sp_code_registers_scripts(&file->text)) {
            return file;
        }
    }
    return NULL;
}

/// The call is left unsaved, so that its dot shows what has changed. Build and Play both save it.
static void register_new_file(sp_editor *editor, const char *kind, const char *name)
{
    sp_code_file *registrar = find_registrar(editor, sp_editor_state(editor, &sp_scripts_panel));
    if (registrar && strcmp(kind, later_groups->kind) == 0) {
        sp_code_add_registering(&registrar->text, name);
        sp_editor_say(editor, SP_TONE_TEXT, "%s now calls register_%s", sp_path_name(registrar->path), name);
    }
}

static void draw_chooser(sp_editor *editor, scripts *s)
{
    const sp_document *document = editor->document;
    const sp_script_call *call = sp_get(document->world, sp_document_active(document), &sp_script_component);
    const char *current = call ? sp_or_empty(call->script_name) : "";
    const char *prompt = document->selection.count > 0 ? "Choose a script" : "Select an entity";
    sp_gui_push_disabled(document->selection.count == 0);
    sp_gui_next_width(140);
    bool is_open = sp_gui_begin_combo("##Script of the selection", current[0] ? current : prompt);
    if (is_open && sp_gui_popup_is_new()) {
        list_names(editor, s);
    }
    for (size_t i = 0; is_open && i < s->names.count; i++) {
        if (sp_gui_choice(s->names.items[i], NULL, strcmp(s->names.items[i], current) == 0)) {
            sp_editor_ask(editor, "component.add", SP_TABLE(&editor->arena, {"component", sp_value_text("Script")}),
                          editor->gesture);
            sp_editor_ask(editor, "field.set",
                          SP_TABLE(&editor->arena, {"path", sp_value_text("Script.ScriptName")},
                                   {"value", sp_value_text(s->names.items[i])}),
                          editor->gesture);
        }
    }
    if (is_open && s->names.count == 0) {
        sp_gui_text(SP_TONE_DIM, "No file calls sp_game_register_script yet.");
    }
    if (is_open) {
        sp_gui_end_combo();
    } else {
        sp_gui_tooltip("The script that the selected entities run");
    }
    sp_gui_pop_disabled();
}

static void draw_output(sp_editor *editor, scripts *s)
{
    for (size_t i = 0; i < s->diagnostics.count; i++) {
        const sp_diagnostic *d = &s->diagnostics.items[i];
        const char *words = d->path
                                ? sp_editor_format(editor, "%s:%zu: %s", sp_path_name(d->path), d->line + 1, d->message)
                                : d->message;
        sp_gui_paragraph(d->is_warning ? SP_TONE_WARNING : SP_TONE_ERROR, words);
        sp_gui_name_item(words);
        sp_gui_tooltip(d->path ? "Click to go there" : NULL);
        bool is_clicked = d->path && sp_gui_item_is_hovered() && sp_gui_mouse_released(0);
        sp_code_file *file = is_clicked ? sp_workbench_open(editor, &s->bench, d->path) : NULL;
        if (file) {
            sp_code_view_go_to(&s->bench.view, &file->text, d->line);
        }
    }
}

static void draw_file(sp_editor *editor, scripts *s, sp_code_file *file)
{
    sp_gui_push_disabled(s->is_building);
    if (sp_gui_button(s->is_building ? "Building..." : "Build", SP_BUTTON_PRIMARY, 86)) {
        sp_editor_later(editor, start_build, s, 0);
    }
    sp_gui_tooltip("Save the C files and compile them (Ctrl+B)");
    sp_gui_pop_disabled();
    if (!sp_gui_has_popup() && sp_gui_chord("Ctrl+B")) {
        sp_editor_later(editor, start_build, s, 0);
    }
    sp_gui_same_line();
    draw_chooser(editor, s);
    sp_gui_same_line();
    sp_workbench_draw_tools(editor, &s->bench, file, 0);
    sp_workbench_draw_notice(editor, &s->bench, file);
    bool has_output = s->diagnostics.count > 0;
    if (sp_gui_begin_area("Code", (sp_vec2){0, has_output ? -fmin(output_height, sp_gui_room().y / 4) : 0},
                          SP_AREA_STILL)) {
        sp_code_view_draw(editor, &s->bench.view, file);
        sp_gui_end_area();
    }
    if (has_output && sp_gui_begin_area("Output", (sp_vec2){0}, 0)) {
        sp_gui_separator();
        draw_output(editor, s);
        sp_gui_end_area();
    }
}

static void draw_welcome(scripts *s)
{
    if (s->bench.fault) {
        sp_gui_paragraph(SP_TONE_ERROR, s->bench.fault);
    }
    sp_gui_paragraph(SP_TONE_DIM, "A C script runs in every tick for the entities that name it, for what must be fast. "
                                  "Pick a file on the left, or make one.");
    if (sp_gui_button("New C Script", SP_BUTTON_PRIMARY, 0)) {
        sp_workbench_start_new(&s->bench, s->bench.groups->kind);
    }
    sp_gui_tooltip("Start from a script that moves its entity");
}

static void draw(sp_editor *editor, void *state)
{
    scripts *s = state;
    s->bench.groups = find_registrar(editor, s) ? later_groups : first_groups;
    sp_workbench_draw_list(editor, &s->bench);
    if (sp_gui_begin_area("File", (sp_vec2){0}, SP_AREA_PADDED | SP_AREA_STILL)) {
        sp_code_file *file = sp_shelf_find(editor, s->bench.path);
        if (file) {
            draw_file(editor, s, file);
        } else {
            draw_welcome(s);
        }
        sp_gui_end_area();
    }
}

static void init(sp_editor *editor, void *state)
{
    (void)editor;
    scripts *s = state;
    s->bench.language = SP_CODE_C;
    s->bench.has_made = register_new_file;
}

static void update(sp_editor *editor, void *state)
{
    scripts *s = state;
    if (sp_editor_is_in_front(editor, &sp_scripts_panel)) {
        sp_workbench_update(editor, &s->bench);
    }
    if (s->is_building && sp_tasks_is_done(s->tasks, &s->build.task)) {
        finish_build(editor, s);
    } else if (s->is_building) {
        sp_editor_wake(editor, poll_seconds);
    }
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    scripts *s = state;
    if (s->tasks) {
        sp_tasks_destroy(s->tasks);
    }
    sp_script_build_deinit(&s->build);
    sp_diagnostics_deinit(&s->diagnostics);
    sp_names_deinit(&s->names);
    sp_workbench_deinit(&s->bench);
}

static const char *badge(sp_editor *editor, sp_gui_tone *tone)
{
    return sp_shelf_badge(editor, SP_CODE_C, tone);
}

static const sp_editor_action actions[] = {{"Tools", "Script Editor", .run = sp_editor_show_own}, {0}};

const sp_panel sp_scripts_panel = {
    "C Scripts",        SP_ICON_TERMINAL, SP_DOCK_MIDDLE,        .state.size = sizeof(scripts),
    .init = init,       .deinit = deinit, .draw = draw,          .update = update,
    .actions = actions, .badge = badge,   .is_specialist = true,
};
