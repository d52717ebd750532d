#include "editor/terrain/founding.h"

#include "core/path.h"
#include "core/tasks.h"
#include "edit/browsing.h"
#include "edit/city_draft.h"
#include "editor/files/dialog.h"
#include "editor/progress_bar.h"

#include <stdatomic.h>

static const double polling_seconds = 0.1;

typedef struct sp_city_job {
    sp_task task;
    sp_tasks *tasks;
    sp_registry registry;
    sp_city_desc desc;
    char *map;
    _Atomic(const char *) step;
    _Atomic double done;
    char *folder; ///< This and the next are the outcome.
    sp_error err;

    bool replaces, is_cancelled;
    bool has_shown_end;
    char *scene; ///< The file that was open when it began; or NULL.
} job;

static _Thread_local job *own_job;

static void report(const char *step, double done)
{
    own_job->step = step;
    own_job->done = done;
}

static void run(sp_task *task)
{
    own_job = (job *)task;
    own_job->folder = sp_city_draft_make(&own_job->registry, &own_job->desc, &own_job->err);
}

static void start(sp_editor *editor, void *state, const char *map)
{
    sp_founding *founding = state;
    job *j = sp_new(job);
    j->task.run = run;
    j->tasks = sp_tasks_create();
    j->registry = sp_city_draft_registry(editor->document->world);
    j->map = map ? sp_strdup(map) : NULL;
    j->desc = (sp_city_desc){(uint64_t)founding->seed, (int)founding->size, j->map, report};
    j->step = "Starting";
    j->replaces = founding->replaces;
    j->scene = sp_strdup(sp_or_empty(editor->document->path));
    sp_array_push(&founding->jobs, j);
    sp_tasks_post(j->tasks, &j->task);
    sp_editor_wake(editor, 0);
}

static void destroy(job *j)
{
    sp_tasks_destroy(j->tasks);
    if (j->folder) {
        sp_file_remove_tree(j->folder);
    }
    sp_registry_deinit(&j->registry);
    free(j->folder);
    free(j->scene);
    free(j->map);
    free(j);
}

static void take_in(sp_editor *editor, const job *j)
{
    sp_value result;
    if (!j->folder) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", j->err.message);
    } else if (!sp_is_empty(j->scene) && !sp_file_is_same(j->scene, sp_or_empty(editor->document->path))) {
        sp_editor_say(editor, SP_TONE_WARNING, "the city was for another scene, and has been dropped");
    } else if (sp_editor_run(editor, "interior.open", SP_EMPTY_TABLE, NULL) &&
               sp_editor_run(editor, "city.add",
                             SP_TABLE(&editor->arena, {"folder", sp_value_text(j->folder)},
                                      {"replace", sp_value_bool(j->replaces)}),
                             &result)) {
        sp_document_unfold(editor->document);
        sp_document_settle(editor->document);
        sp_editor_say(editor, SP_TONE_GOOD, "Added a city of %d entities. Ctrl+Z takes it back.",
                      (int)sp_value_find(&result, "count")->integer);
        sp_editor_start_action(editor, "Back to the Start");
    }
}

void sp_founding_update(sp_editor *editor, sp_founding *founding)
{
    for (size_t i = founding->jobs.count; i-- > 0;) {
        job *j = founding->jobs.items[i];
        // It would split a drag's step in two.
        bool must_wait = !j->is_cancelled && (editor->document->play || sp_gui_is_busy());
        if (!sp_tasks_is_done(j->tasks, &j->task) || must_wait) {
            sp_editor_wake(editor, j->is_cancelled ? INFINITY : polling_seconds);
        } else if (!j->is_cancelled && !j->has_shown_end) {
            j->has_shown_end = true;
            j->step = "Adding it to the scene";
            j->done = 0.95;
            sp_editor_wake(editor, 0);
        } else {
            if (!j->is_cancelled) {
                take_in(editor, j);
            }
            sp_array_erase(&founding->jobs, i, 1);
            destroy(j);
        }
    }
}

static void draw_progress(job *j)
{
    sp_gui_paragraph(SP_TONE_TEXT, j->step);
    sp_progress_bar(j->done);
    j->is_cancelled = sp_map_button("Cancel", "Give up, and leave the scene as it is", SP_BUTTON_PLAIN);
}

static bool is_map(const char *path)
{
    return sp_path_has_extension(path, ".osm") || sp_path_has_extension(path, ".xml");
}

void sp_founding_draw(sp_editor *editor, sp_founding *founding)
{
    job *last = founding->jobs.count > 0 ? founding->jobs.items[founding->jobs.count - 1] : NULL;
    if (last && !last->is_cancelled) {
        draw_progress(last);
        return;
    }
    sp_map_number("City seed", "The same seed gives the same city", &founding->seed,
                  (sp_gui_number){0, INT32_MAX, 0.1, .is_whole = true});
    sp_map_number("City size", "How far it is across; a map has its own", &founding->size,
                  (sp_gui_number){SP_SMALLEST_CITY, SP_LARGEST_CITY, 10, "m", .is_whole = true});
    sp_gui_checkbox("Replace what is in the scene", &founding->replaces);
    sp_gui_tooltip("Delete the scene's entities and interiors first. Undo brings them back.");
    if (sp_map_button("Generate a City", "Streets, buildings, land, a player and a taxi, as one step",
                      SP_BUTTON_PRIMARY)) {
        start(editor, founding, NULL);
    }
    if (sp_map_button("Import a Map...", "Build the town from an OpenStreetMap XML file", SP_BUTTON_PLAIN)) {
        sp_file_dialog_open(editor, &(sp_file_dialog_desc){SP_DIALOG_OPEN, "Import Map", "Import", .accepts = is_map,
                                                           .chosen = start, .state = founding});
    }
    if (editor->document->is_unfolding) {
        sp_gui_paragraph(SP_TONE_ACCENT, "The land and the streets are filling in. You can go on working.");
        sp_editor_wake(editor, polling_seconds);
    }
}

void sp_founding_init(sp_founding *founding)
{
    *founding = (sp_founding){1, SP_USUAL_CITY, true};
}

void sp_founding_deinit(sp_founding *founding)
{
    for (size_t i = 0; i < founding->jobs.count; i++) {
        destroy(founding->jobs.items[i]);
    }
    sp_array_deinit(&founding->jobs);
}
