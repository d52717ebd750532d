// Autosave, and offering it back after a crash. Unsaved work goes to recovery/PROJECT-EDITOR.json in the user's data
// folder, and never over the scene's own file. An editor holds a lock beside its file for as long as it lives.
#include "editor/panels.h"

#include "core/file.h"
#include "core/path.h"
#include "core/stamp.h"
#include "core/system.h"
#include "editor/files/question.h"
#include "editor/launcher/launcher.h"
#include "reflect/json.h"
#include "reflect/version.h"

#include <inttypes.h>
#include <string.h>

enum {
    RECOVERY_VERSION = 1,
};

/// It saves once the scene has been still for a moment, and at the latest after the longer time.
static const double still_seconds = 1;
static const double longest_seconds = 20;

/// It waits this many times as long as the last save took, so that a huge scene is not forever being saved.
static const double cost_factor = 20;

typedef struct recovery {
    char *file; ///< NULL if the user has no data folder.
    sp_file_lock *lock;
    uint64_t revision; ///< As last seen.
    double changed_at, unsaved_since, cost;
    bool has_failed;

    char *orphan; ///< A dead editor's file, which is being offered; or NULL.
    sp_file_lock *orphan_lock;
} recovery;

static sp_file_lock *lock_beside(const char *file)
{
    char *path = sp_format("%s.lock", file);
    sp_file_lock *lock = sp_file_lock_take(path);
    free(path);
    return lock;
}

static void forget_orphan(recovery *r)
{
    sp_file_lock_release(r->orphan_lock);
    free(r->orphan);
    r->orphan = NULL;
    r->orphan_lock = NULL;
}

static void find_orphan(recovery *r, const char *folder, const char *prefix)
{
    sp_names names = {0};
    sp_folder_list(folder, &names, NULL);
    SP_EACH (char *, name, &names) {
        char *path = sp_path_join(folder, *name);
        bool is_ours = strncmp(*name, prefix, strlen(prefix)) == 0 && sp_path_has_extension(*name, ".json");
        bool is_newest =
            is_ours && (!r->orphan || sp_file_stamp_of(path).modified > sp_file_stamp_of(r->orphan).modified);
        sp_file_lock *lock = is_newest ? lock_beside(path) : NULL;
        if (lock) {
            forget_orphan(r);
            r->orphan = sp_strdup(path);
            r->orphan_lock = lock;
        }
        free(path);
    }
    sp_names_deinit(&names);
}

static void init(sp_editor *editor, void *state)
{
    recovery *r = state;
    char *folder = sp_user_path(SP_USER_DATA, "recovery");
    if (folder) {
        char *prefix = sp_format("%016" PRIx64 "-", sp_project_key(editor->document->project->root));
        r->file = sp_format("%s/%s%016" PRIx64 ".json", folder, prefix, sp_system_entropy());
        find_orphan(r, folder, prefix);
        free(prefix);
    }
    r->revision = editor->document->revision;
    free(folder);
}

static bool write_work(sp_document *document, recovery *r, sp_error *err)
{
    char *folder = sp_path_parent(r->file);
    char *path = document->path ? sp_file_path_of_name(document->path) : NULL;
    bool ok = sp_folder_create(folder, err);
    r->lock = r->lock ? r->lock : lock_beside(r->file);
    sp_arena arena = {0};
    sp_value work = SP_TABLE(&arena, {"version", sp_value_int(RECOVERY_VERSION)}, {"path", sp_value_text(path)},
                             {"scene", sp_document_to_value(document, &arena)});
    ok = ok && sp_json_save(r->file, &work, err);
    sp_arena_deinit(&arena);
    free(path);
    free(folder);
    return ok;
}

static bool autosave(sp_editor *editor, recovery *r)
{
    double started = sp_time_now();
    sp_error err;
    bool ok = write_work(editor->document, r, &err);
    if (!ok && !r->has_failed) {
        sp_editor_say(editor, SP_TONE_ERROR, "autosave has failed: %s", err.message);
    }
    r->has_failed = !ok;
    r->cost = sp_time_now() - started;
    r->unsaved_since = 0;
    return ok;
}

static void drop_file(recovery *r)
{
    if (r->lock) {
        sp_file_remove_tree(r->file);
        sp_file_lock_release(r->lock);
        r->lock = NULL;
    }
    r->unsaved_since = 0;
}

static void update(sp_editor *editor, void *state)
{
    recovery *r = state;
    double now = sp_time_now();
    if (!r->file || !sp_document_has_changes(editor->document)) {
        drop_file(r);
        return;
    }
    if (r->revision != editor->document->revision || (!r->lock && !r->has_failed && r->unsaved_since == 0)) {
        r->revision = editor->document->revision;
        r->changed_at = now;
        r->unsaved_since = r->unsaved_since > 0 ? r->unsaved_since : now;
    }
    double waited = now - r->unsaved_since;
    if (r->unsaved_since > 0 && waited >= cost_factor * r->cost &&
        (now - r->changed_at >= still_seconds || waited >= longest_seconds)) {
        autosave(editor, r);
    }
}

/// An editor that is told to end has no time to ask, so it leaves its work as a crash would.
static void deinit(sp_editor *editor, void *state)
{
    recovery *r = state;
    if (r->file && sp_document_has_changes(editor->document)) {
        autosave(editor, r);
        sp_file_lock_release(r->lock);
    } else {
        drop_file(r);
    }
    forget_orphan(r);
    free(r->file);
}

static bool load_work(sp_document *document, const char *file, sp_error *err)
{
    sp_arena arena = {0};
    sp_value work;
    bool ok = sp_json_load(file, &arena, &work, err) && sp_check_format_version(&work, RECOVERY_VERSION, err);
    if (ok) {
        const sp_value *path = sp_value_find(&work, "path");
        const sp_value *scene = sp_value_find(&work, "scene");
        bool has_path = path && path->kind == SP_VALUE_TEXT && path->text[0];
        ok = sp_document_load(document, scene ? scene : &SP_NIL, has_path ? path->text : NULL, err);
    }
    sp_arena_deinit(&arena);
    return ok;
}

static void restore(sp_editor *editor, void *state, int parameter)
{
    (void)parameter;
    recovery *r = state;
    sp_error err;
    if (!load_work(editor->document, r->orphan, &err)) {
        sp_editor_say(editor, SP_TONE_ERROR, "the work cannot be restored, and stays in %s: %s", r->orphan,
                      err.message);
    } else {
        sp_document_set_saved(editor->document, false);
        if (autosave(editor, r)) {
            sp_file_remove_tree(r->orphan);
        }
    }
    forget_orphan(r);
}

static void draw(sp_editor *editor, void *state)
{
    recovery *r = state;
    if (!r->orphan) {
        return;
    }
    int answer = sp_question("Restore Unsaved Work?",
                             "The editor ended before some changes to this project were saved. "
                             "Restoring them changes no file until you save.",
                             (const char *const[]){"Restore", "Discard", "Not Now", NULL});
    if (answer == 0) {
        sp_editor_later(editor, restore, r, 0);
    } else if (answer != SP_NO_ANSWER_YET) {
        if (answer == 1) {
            sp_file_remove_tree(r->orphan);
        }
        forget_orphan(r);
    }
}

const sp_panel sp_recovery_panel = {
    "Recovery",   .dock = SP_DOCK_NONE, .state.size = sizeof(recovery), .init = init, .deinit = deinit,
    .draw = draw, .update = update,
};
