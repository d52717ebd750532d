// Bringing in files that are chosen in a dialog, or dropped on the window.
#include "editor/assets/browser.h"

#include "asset/kinds.h"
#include "city/renderware/import.h"
#include "core/path.h"
#include "editor/assets/map_job.h"
#include "editor/files/dialog.h"
#include "editor/files/question.h"
#include "editor/panels.h"
#include "formats/renderware/archive.h"
#include "scene/lsim/folder.h"

typedef struct importing {
    char *folder;      ///< In the project; NULL for the usual ones.
    char *last_source; ///< The folder in which the dialog opens.
    sp_names waiting;
    char *conflict; ///< While it is set, the user is asked about the first that waits.
    uint64_t gesture;
    sp_map_job *job; ///< For the first that waits, if that is a map.
    bool is_job_running;
} importing;

typedef enum choice {
    REPLACE,
    SKIP,
    UNASKED,
} choice;

static void replace(char **text, char *fresh)
{
    free(*text);
    *text = fresh;
}

static const char *folder_of(const importing *m)
{
    return m->folder && m->folder[0] == '\0' ? "." : m->folder;
}

/// A map takes long. Where no job can start, asset.import says why.
static bool start_job(sp_editor *editor, importing *m)
{
    const char *file = m->waiting.items[0];
    sp_document *document = editor->document;
    if (!m->job && document->project_path && !sp_file_is_inside(document->project->root, file) &&
        sp_holds_rw_map(file)) {
        m->job = sp_map_job_start(document, file, folder_of(m), &(sp_error){0});
        m->is_job_running = m->job != NULL;
        sp_editor_wake(editor, 0);
    }
    return m->is_job_running;
}

/// Returns false if there is a question to ask.
static bool import_first(sp_editor *editor, importing *m, bool replaces)
{
    sp_value arguments =
        SP_TABLE(&editor->arena, {"file", sp_value_text(m->waiting.items[0])}, {"folder", sp_value_text(folder_of(m))});
    sp_error err;
    if (m->job && !sp_map_job_outcome(m->job, &editor->arena, &arguments, &err)) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
        return true;
    }
    sp_value_append(&editor->arena, &arguments, "replace", sp_value_bool(replaces));
    sp_request request = {m->job ? "map.add" : "asset.import", &arguments, m->gesture, &editor->arena};
    if (sp_document_run(editor->document, &request, &err)) {
        const char *path = sp_value_find(&request.result, "path")->text;
        sp_browser_reveal(editor, path);
        sp_editor_say(editor, SP_TONE_GOOD, "Imported %s", path);
    } else if (err.status == SP_ERR_CONFLICT && !replaces) {
        m->conflict = sp_format("%s. One that is replaced goes to the project's .trash folder.", err.message);
    } else {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
    return !m->conflict;
}

static void go_on(sp_editor *editor, void *state, int first_choice)
{
    importing *m = state;
    for (choice c = (choice)first_choice; m->waiting.count > 0; c = UNASKED) {
        if (c != SKIP && (start_job(editor, m) || !import_first(editor, m, c == REPLACE))) {
            return;
        }
        sp_map_job_destroy(m->job);
        m->job = NULL;
        free(m->waiting.items[0]);
        sp_array_erase(&m->waiting, 0, 1);
    }
}

/// Those that come together are one step of the history.
static void add_file(sp_editor *editor, void *state, const char *path)
{
    importing *m = state;
    if (m->waiting.count == 0) {
        m->gesture = sp_document_new_gesture(editor->document);
        sp_editor_later(editor, go_on, m, UNASKED);
    }
    sp_array_push(&m->waiting, sp_strdup(path));
    replace(&m->last_source, sp_path_parent(path));
}

static bool is_importable(const char *path)
{
    return sp_asset_kind_of(path) != SP_ASSET_FILE || sp_path_is_archive(path) || sp_path_is_lsim(path) ||
           sp_path_is_rw_map(path) || sp_path_has_extension(path, ".json") || sp_path_has_extension(path, ".lua");
}

void sp_browser_choose_import(sp_editor *editor, const char *folder)
{
    importing *m = sp_editor_state(editor, &sp_importing_panel);
    replace(&m->folder, folder ? sp_strdup(folder) : NULL);
    sp_file_dialog_open(editor, &(sp_file_dialog_desc){SP_DIALOG_OPEN, "Import Asset", "Import", m->last_source,
                                                       .accepts = is_importable, .chosen = add_file, .state = m});
}

void sp_browser_import(sp_editor *editor, const char *path)
{
    importing *m = sp_editor_state(editor, &sp_importing_panel);
    replace(&m->folder, NULL);
    add_file(editor, m, path);
}

static void update(sp_editor *editor, void *state)
{
    (void)state;
    SP_EACH (char *const, path, &editor->dropped_files) {
        sp_browser_import(editor, *path);
    }
}

static void draw(sp_editor *editor, void *state)
{
    importing *m = state;
    sp_map_job_state job_state = m->is_job_running ? sp_map_job_draw(editor, m->job) : SP_MAP_JOB_RUNNING;
    if (job_state != SP_MAP_JOB_RUNNING) {
        m->is_job_running = false;
        sp_editor_later(editor, go_on, m, job_state == SP_MAP_JOB_CANCELLED ? SKIP : UNASKED);
    }
    int answer = m->conflict ? sp_question("Replace?", m->conflict, (const char *const[]){"Replace", "Skip", NULL})
                             : SP_NO_ANSWER_YET;
    if (answer != SP_NO_ANSWER_YET) {
        replace(&m->conflict, NULL);
        sp_editor_later(editor, go_on, m, answer);
    }
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    importing *m = state;
    sp_map_job_destroy(m->job);
    sp_names_deinit(&m->waiting);
    free(m->folder);
    free(m->last_source);
    free(m->conflict);
}

const sp_panel sp_importing_panel = {
    "Importing",      .dock = SP_DOCK_NONE, .state.size = sizeof(importing),
    .deinit = deinit, .draw = draw,         .update = update,
};
