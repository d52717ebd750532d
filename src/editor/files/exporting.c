// Exporting the game. `sprawl export` does the work, as a program of its own, so the editor stays free meanwhile.
#include "editor/files/exporting.h"

#include "core/file.h"
#include "core/path.h"
#include "core/process.h"
#include "core/tasks.h"
#include "editor/code/shelf.h"
#include "editor/files/dialog.h"
#include "editor/files/export_output.h"

#include <string.h>

#define TITLE "Export Game"

enum {
    LONGEST_OUTPUT = 4 << 20,
};

typedef struct export_job {
    sp_task task;
    char *project, *folder;
    int status;
    sp_text output;
} export_job;

typedef struct exporting {
    char *folder;
    bool is_asking;
    sp_text problems; ///< Of the last try.
    sp_tasks *tasks;  ///< NULL unless the job is under way.
    export_job job;
} exporting;

static void run_export(sp_task *task)
{
    export_job *job = (export_job *)task;
    sp_error err;
    char *scratch = sp_folder_create_temporary(&err);
    char *log = scratch ? sp_path_join(scratch, "export.log") : NULL;
    char *program = sp_process_own_path();
    const char *const words[] = {program, "export", "--", job->project, job->folder, NULL};
    sp_process_result result = {0};
    if (log && sp_process_run_into(words, log, &result, &err) &&
        sp_file_read(log, LONGEST_OUTPUT, &job->output, &err)) {
        job->status = result.status;
    } else {
        job->status = EXIT_FAILURE;
        sp_text_printf(&job->output, "error: %s\n", err.message);
    }
    if (scratch) {
        sp_file_remove_tree(scratch);
    }
    free(program);
    free(log);
    free(scratch);
}

static void end_job(exporting *e)
{
    if (e->tasks) {
        sp_tasks_destroy(e->tasks);
    }
    sp_text_deinit(&e->job.output);
    free(e->job.project);
    free(e->job.folder);
    e->job = (export_job){0};
    e->tasks = NULL;
}

static bool save_all(sp_editor *editor)
{
    bool ok = sp_shelf_save_all(editor, SP_CODE_LUA) && sp_shelf_save_all(editor, SP_CODE_C) &&
              (!sp_document_has_changes(editor->document) || sp_editor_run(editor, "scene.save", SP_EMPTY_TABLE, NULL));
    if (ok && sp_document_is_saved_in_part(editor->document)) {
        sp_editor_say(editor, SP_TONE_ERROR, "Not exported: %s cannot hold all of the scene. Save it as .json first.",
                      sp_path_name(editor->document->path));
        return false;
    }
    return ok;
}

/// What is typed may start from the home folder, or from the project's. The caller frees it.
static char *whole_path(const char *typed, const char *root)
{
    if (strncmp(typed, "~/", 2) == 0 && sp_home_folder()) {
        return sp_path_join(sp_home_folder(), typed + 2);
    }
    return typed[0] == '/' ? sp_strdup(typed) : sp_path_join(root, typed);
}

static void start(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    exporting *e = state;
    if (e->tasks || !save_all(editor)) {
        return;
    }
    const char *root = editor->document->project->root;
    sp_text_clear(&e->problems);
    e->job = (export_job){{.run = run_export}, sp_strdup(root), whole_path(e->folder, root)};
    e->tasks = sp_tasks_create();
    sp_tasks_post(e->tasks, &e->job.task);
}

static void update(sp_editor *editor, void *state)
{
    exporting *e = state;
    if (!e->tasks) {
        return;
    }
    if (!sp_tasks_is_done(e->tasks, &e->job.task)) {
        sp_editor_say(editor, SP_TONE_TEXT, "Exporting to %s...", e->job.folder);
        return;
    }
    const char *last_line =
        sp_export_output_read(sp_or_empty(e->job.output.chars), e->job.status, &editor->arena, &e->problems);
    if (e->job.status == 0) {
        sp_editor_say(editor, SP_TONE_GOOD, "Exported %s", last_line);
    } else {
        sp_editor_say(editor, SP_TONE_ERROR, "The game was not exported.");
        e->is_asking = true;
    }
    end_job(e);
}

void sp_exporting_ask(sp_editor *editor, void *state, int parameter)
{
    (void)state;
    (void)parameter;
    exporting *e = sp_editor_state(editor, &sp_exporting_panel);
    if (sp_is_empty(e->folder)) {
        char *root = sp_file_real_path(editor->document->project->root);
        free(e->folder);
        e->folder = sp_format("%s-export", root ? root : "game");
        free(root);
    }
    e->is_asking = !e->tasks;
}

static void take_folder(sp_editor *editor, void *state, const char *path)
{
    (void)editor;
    exporting *e = state;
    free(e->folder);
    e->folder = sp_strdup(path);
}

static void browse(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    char *root = sp_file_real_path(editor->document->project->root);
    char *above = sp_path_parent(sp_or_empty(root));
    sp_file_dialog_open(editor, &(sp_file_dialog_desc){SP_DIALOG_FOLDER, "Export To", "Choose", above,
                                                       .chosen = take_folder, .state = state});
    free(above);
    free(root);
}

/// True if Enter was pressed in it.
static bool draw_folder(sp_editor *editor, exporting *e)
{
    sp_gui_next_width(-96);
    bool is_entered = sp_gui_text_field("##Export folder", &e->folder, "A new or empty folder", 1) == SP_TYPING_ENTERED;
    sp_gui_name_item("Export folder");
    sp_gui_same_line();
    if (sp_gui_button("Browse...", SP_BUTTON_PLAIN, 90)) {
        sp_gui_close_popup(); // It opens again once the other has closed.
        sp_editor_later(editor, browse, e, 0);
    }
    return is_entered;
}

static void draw(sp_editor *editor, void *state)
{
    exporting *e = state;
    if (e->is_asking && !sp_gui_has_popup() && !sp_file_dialog_is_opening(editor)) {
        sp_gui_open_popup(TITLE);
    }
    if (!sp_gui_begin_dialog(TITLE, (sp_vec2){560, 0})) {
        return;
    }
    sp_gui_paragraph(SP_TONE_TEXT, "Saves and checks the project, and makes a folder that plays without Sprawl. "
                                   "An earlier export there is replaced.");
    sp_gui_space((sp_vec2){0, 4});
    bool starts = draw_folder(editor, e);
    if (e->problems.length > 0 && sp_gui_begin_area("problems", (sp_vec2){0, 120}, SP_AREA_FILLED | SP_AREA_PADDED)) {
        sp_gui_paragraph(SP_TONE_ERROR, e->problems.chars);
        sp_gui_end_area();
    }
    sp_gui_space((sp_vec2){0, 4});
    sp_gui_space((sp_vec2){sp_gui_room().x - 2 * 96, 0});
    sp_gui_same_line();
    bool cancels = sp_gui_button("Cancel", SP_BUTTON_PLAIN, 90) || sp_gui_key_pressed("Escape");
    sp_gui_same_line();
    starts = (sp_gui_button("Export", SP_BUTTON_PRIMARY, 90) || starts) && !sp_is_empty(e->folder);
    if (starts) {
        sp_editor_later(editor, start, e, 0);
    }
    if (starts || cancels) {
        e->is_asking = false;
        sp_gui_close_popup();
    }
    sp_gui_end_popup();
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    exporting *e = state;
    end_job(e);
    sp_text_deinit(&e->problems);
    free(e->folder);
}

const sp_panel sp_exporting_panel = {
    "Export", .dock = SP_DOCK_NONE, .state.size = sizeof(exporting), .deinit = deinit, .draw = draw, .update = update,
};
