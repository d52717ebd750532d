#include "editor/assets/map_job.h"

#include "city/renderware/import.h"
#include "core/path.h"
#include "core/tasks.h"
#include "edit/project_files.h"
#include "editor/progress_bar.h"

static const double polling_seconds = 0.1;

struct sp_map_job {
    sp_task task;
    sp_tasks *tasks;
    char *source, *folder;
    char *draft, *whole_draft;
    _Atomic double done;
    atomic_bool is_cancelled;

    sp_names parts; ///< This and the rest are the outcome.
    char *scene;
    sp_problems warnings;
    sp_error err;
};

static _Thread_local sp_map_job *own_job;

static void report(const char *step, double done)
{
    (void)step;
    own_job->done = done;
}

static void run(sp_task *task)
{
    sp_map_job *job = own_job = (sp_map_job *)task;
    sp_rw_map_request request = {
        job->source, job->whole_draft, job->folder, .report = report, .parts = &job->parts, &job->is_cancelled,
    };
    job->scene = sp_rw_map_import(&request, &job->warnings, &job->err);
}

sp_map_job *sp_map_job_start(sp_document *document, const char *source, const char *folder, sp_error *err)
{
    char *draft = sp_trash_new_folder(document, err);
    if (!draft) {
        return NULL;
    }
    sp_map_job *job = sp_new(sp_map_job);
    job->task.run = run;
    job->tasks = sp_tasks_create();
    job->source = sp_strdup(source);
    job->folder = folder ? sp_strdup(folder) : NULL;
    job->draft = draft;
    job->whole_draft = sp_path_join(document->project->root, draft);
    sp_tasks_post(job->tasks, &job->task);
    return job;
}

void sp_map_job_destroy(sp_map_job *job)
{
    if (!job) {
        return;
    }
    job->is_cancelled = true;
    sp_tasks_destroy(job->tasks);
    sp_file_remove_tree(job->whole_draft);
    sp_problems_deinit(&job->warnings);
    sp_names_deinit(&job->parts);
    free(job->scene);
    free(job->whole_draft);
    free(job->draft);
    free(job->folder);
    free(job->source);
    free(job);
}

sp_map_job_state sp_map_job_draw(sp_editor *editor, sp_map_job *job)
{
    static const char title[] = "Importing a Map";
    sp_editor_wake(editor, polling_seconds);
    if (!sp_gui_has_popup()) {
        sp_gui_open_popup(title);
    }
    if (!sp_gui_begin_dialog(title, (sp_vec2){440, 0})) {
        return SP_MAP_JOB_RUNNING;
    }
    sp_gui_paragraph(SP_TONE_TEXT, sp_editor_format(editor, "%s: %.0f%%", sp_path_name(job->source), 100 * job->done));
    sp_progress_bar(job->done);
    sp_gui_space((sp_vec2){0, 6});
    bool is_cancelled = sp_gui_button("Cancel", SP_BUTTON_PLAIN, 116) || sp_gui_key_pressed("Escape");
    bool has_ended = is_cancelled || sp_tasks_is_done(job->tasks, &job->task);
    if (has_ended) {
        sp_gui_close_popup();
    }
    sp_gui_end_popup();
    return !has_ended ? SP_MAP_JOB_RUNNING : is_cancelled ? SP_MAP_JOB_CANCELLED : SP_MAP_JOB_DONE;
}

bool sp_map_job_outcome(sp_map_job *job, sp_arena *arena, sp_value *arguments, sp_error *err)
{
    sp_problems_log(&job->warnings, "FILE");
    sp_problems_deinit(&job->warnings);
    job->warnings = (sp_problems){0};
    if (!job->scene) {
        *err = job->err;
        return false;
    }
    sp_value parts = SP_EMPTY_LIST;
    SP_EACH (char *const, part, &job->parts) {
        sp_value_append(arena, &parts, NULL, sp_value_text(*part));
    }
    *arguments = SP_TABLE(arena, {"draft", sp_value_text(job->draft)}, {"parts", parts});
    return true;
}
