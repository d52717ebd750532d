#include "editor/code/shelf.h"

#include "core/file.h"
#include "core/path.h"
#include "core/system.h"
#include "edit/project_files.h"
#include "editor/console/log_book.h"
#include "editor/files/question.h"
#include "editor/panels.h"
#include "editor/pipeline/renaming.h"

#include <string.h>

/// Code is checked once its typing has paused for this long.
static const double pause_seconds = 0.6;

typedef struct shelf {
    char *root;
    sp_code_files files;
    sp_api api;
    uint64_t revisions; ///< The sum of the files', by which typing is noticed.
    double typed_time;
    const char *last_message; ///< Of the log. It is only compared.
    int last_repeats;

    bool is_asking, is_answered;
    uint64_t given_up_at; ///< That sum when the question was answered.
    void (*again)(sp_editor *editor, void *state, int parameter);
    void *state;
    int parameter;
} shelf;

static shelf *shelf_of(const sp_editor *editor)
{
    return sp_editor_state(editor, &sp_code_shelf_panel);
}

const sp_code_files *sp_shelf_files(const sp_editor *editor)
{
    return &shelf_of(editor)->files;
}

const sp_api *sp_shelf_api(const sp_editor *editor)
{
    return &shelf_of(editor)->api;
}

sp_code_file *sp_shelf_find(const sp_editor *editor, const char *path)
{
    SP_EACH (sp_code_file *const, file, sp_shelf_files(editor)) {
        if (strcmp((*file)->path, sp_or_empty(path)) == 0) {
            return *file;
        }
    }
    return NULL;
}

static void mark_from_log(sp_code_file *file, const sp_log_entry *entry)
{
    size_t line = 0;
    char *message = entry->level >= SP_LOG_WARNING ? sp_code_message_at(entry->message, file->path, &line) : NULL;
    if (message) {
        sp_code_add_mark(&file->text, line, message, entry->level == SP_LOG_WARNING, false);
    }
    free(message);
}

sp_code_file *sp_shelf_open(sp_editor *editor, const char *path, sp_error *err)
{
    sp_code_file *file = sp_shelf_find(editor, path);
    if (file || !(file = sp_code_file_open(editor->document->project->root, path, err))) {
        return file;
    }
    sp_array_push(&shelf_of(editor)->files, file);
    sp_code_file_check(file);
    const sp_log_entries *entries = sp_log_book_entries(editor->log);
    for (size_t i = entries->count; i-- > 0 && file->text.marks.count == 0;) {
        mark_from_log(file, &entries->items[i]);
    }
    return file;
}

bool sp_shelf_save(sp_editor *editor, sp_code_file *file)
{
    sp_error err;
    bool is_component = sp_path_below(file->path, "assets/lua_pipeline/components") != NULL;
    sp_value renames = is_component ? sp_definition_renames(&editor->arena, file->saved, &file->text) : SP_NIL;
    uint64_t gesture = sp_document_new_gesture(editor->document);
    if (!sp_code_file_save(file, editor->document, gesture, &err)) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
        return false;
    }
    sp_editor_say(editor, SP_TONE_GOOD, "Saved %s", sp_path_name(file->path));
    if (renames.kind != SP_VALUE_NIL &&
        !sp_document_run(editor->document, &(sp_request){"component.rename", &renames, gesture}, &err)) {
        sp_editor_say(editor, SP_TONE_ERROR, "%s", err.message);
    }
    sp_draft_keep(editor->document->project->root, file, false);
    sp_code_file_check(file);
    sp_document_reload(editor->document);
    return true;
}

bool sp_shelf_save_all(sp_editor *editor, sp_code_language language)
{
    bool ok = true;
    SP_EACH (sp_code_file *const, file, sp_shelf_files(editor)) {
        if ((*file)->text.language == language && sp_code_file_is_dirty(*file)) {
            ok = sp_shelf_save(editor, *file) && ok;
        }
    }
    return ok;
}

void sp_shelf_play(sp_editor *editor, void *state, int parameter)
{
    (void)state;
    (void)parameter;
    if (sp_shelf_save_all(editor, SP_CODE_LUA) && sp_shelf_save_all(editor, SP_CODE_C)) {
        sp_editor_run(editor, "play.start", SP_EMPTY_TABLE, NULL);
    }
}

const char *sp_shelf_badge(const sp_editor *editor, sp_code_language language, sp_gui_tone *tone)
{
    *tone = SP_TONE_ACCENT;
    SP_EACH (sp_code_file *const, file, sp_shelf_files(editor)) {
        if ((*file)->text.language == language && sp_code_file_is_dirty(*file)) {
            return SP_DIRTY_MARK;
        }
    }
    return NULL;
}

/// NULL if there are none.
static const char *list_unsaved(sp_editor *editor)
{
    const char *names = NULL;
    SP_EACH (sp_code_file *const, file, sp_shelf_files(editor)) {
        if (sp_code_file_is_dirty(*file)) {
            names =
                sp_editor_format(editor, "%s%s%s", sp_or_empty(names), names ? ", " : "", sp_path_name((*file)->path));
        }
    }
    return names;
}

bool sp_shelf_asks_first(sp_editor *editor, void (*again)(sp_editor *editor, void *state, int parameter), void *state,
                         int parameter)
{
    shelf *s = shelf_of(editor);
    s->is_asking = !s->is_answered && list_unsaved(editor);
    s->is_answered = false;
    s->again = again;
    s->state = state;
    s->parameter = parameter;
    return s->is_asking;
}

static uint64_t sum_revisions(const shelf *s)
{
    uint64_t sum = 0;
    SP_EACH (sp_code_file *const, file, &s->files) {
        sum += (*file)->text.revision;
    }
    return sum;
}

static void go_on(sp_editor *editor, void *state, int saves)
{
    shelf *s = state;
    if (!saves || (sp_shelf_save_all(editor, SP_CODE_LUA) && sp_shelf_save_all(editor, SP_CODE_C))) {
        s->is_answered = true;
        s->given_up_at = sum_revisions(s);
        s->again(editor, s->state, s->parameter);
    }
}

static void draw(sp_editor *editor, void *state)
{
    shelf *s = state;
    if (!s->is_asking) {
        return;
    }
    const char *text = sp_editor_format(editor, "There is unsaved code in %s.", sp_or_empty(list_unsaved(editor)));
    int answer = sp_question("Save Code?", text, (const char *const[]){"Save", "Don't Save", "Cancel", NULL});
    s->is_asking = answer == SP_NO_ANSWER_YET;
    if (answer == 0 || answer == 1) {
        sp_editor_later(editor, go_on, s, answer == 0);
    }
}

static void follow_log(sp_editor *editor, shelf *s)
{
    const sp_log_entries *entries = sp_log_book_entries(editor->log);
    for (size_t i = entries->count; i-- > 0;) {
        const sp_log_entry *entry = &entries->items[i];
        bool was_seen = entry->message == s->last_message;
        for (size_t f = 0; f < s->files.count && (!was_seen || entry->repeats != s->last_repeats); f++) {
            mark_from_log(s->files.items[f], entry);
        }
        if (was_seen) {
            break;
        }
    }
    if (entries->count > 0) {
        s->last_message = entries->items[entries->count - 1].message;
        s->last_repeats = entries->items[entries->count - 1].repeats;
    }
}

static void check_after_a_pause(sp_editor *editor, shelf *s)
{
    uint64_t revisions = sum_revisions(s);
    s->typed_time = revisions != s->revisions ? sp_time_now() : s->typed_time;
    s->revisions = revisions;
    SP_EACH (sp_code_file *const, file, &s->files) {
        if ((*file)->checked_revision != (*file)->text.revision && sp_time_now() - s->typed_time >= pause_seconds) {
            sp_code_file_check(*file);
            sp_draft_keep(s->root, *file, false);
            sp_editor_wake(editor, 0);
        }
    }
}

static void deinit(sp_editor *editor, void *state)
{
    (void)editor;
    shelf *s = state;
    bool is_given_up = s->given_up_at == sum_revisions(s);
    SP_EACH (sp_code_file *, file, &s->files) {
        sp_draft_keep(s->root, *file, is_given_up);
        sp_code_file_close(*file);
    }
    sp_array_deinit(&s->files);
    sp_api_deinit(&s->api);
    free(s->root);
    *s = (shelf){0};
}

static void init(sp_editor *editor, void *state)
{
    shelf *s = state;
    s->root = sp_strdup(editor->document->project->root);
    sp_api_init(&s->api, sp_world_registry(editor->document->world));
    sp_drafts_restore(s->root, &s->files);
    if (list_unsaved(editor)) {
        sp_editor_say(editor, SP_TONE_WARNING, "unsaved code has come back in %s; see the Tools menu",
                      list_unsaved(editor));
    }
}

static void update(sp_editor *editor, void *state)
{
    shelf *s = state;
    const char *root = sp_or_empty(editor->document->project->root);
    if (strcmp(s->root, root) != 0 && !sp_file_is_same(s->root, root)) {
        deinit(editor, s);
        init(editor, s);
    }
    for (size_t i = s->files.count; i-- > 0;) {
        sp_code_file *file = s->files.items[i];
        if (sp_code_file_watch(file, root)) {
            sp_editor_wake(editor, 0);
        }
        if (file->disk == SP_DISK_GONE && !sp_code_file_is_dirty(file)) {
            sp_draft_keep(root, file, true);
            sp_code_file_close(file);
            sp_array_erase(&s->files, i, 1);
        }
    }
    follow_log(editor, s);
    check_after_a_pause(editor, s);
}

const sp_panel sp_code_shelf_panel = {
    "Open Code",  .dock = SP_DOCK_NONE, .state.size = sizeof(shelf), .init = init, .deinit = deinit,
    .draw = draw, .update = update,
};
