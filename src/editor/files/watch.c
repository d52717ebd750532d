// Noticing that another program has changed the scene's file.
#include "editor/panels.h"

#include "core/digest.h"
#include "core/file.h"
#include "core/path.h"
#include "core/stamp.h"
#include "editor/files/question.h"
#include "reflect/json.h"

typedef struct watch {
    const sp_document *document;
    uint64_t version;
    sp_digest contents;
    bool is_asking;
} watch;

/// Returns whether it holds other bytes than it did.
static bool look(watch *w)
{
    const char *path = w->document->path;
    uint64_t version = path ? sp_file_stamp_of(path).version : 0;
    if (version == w->version) {
        return false;
    }
    sp_text bytes = {0};
    sp_digest before = w->contents;
    w->version = version;
    w->contents = path && sp_file_read(path, SP_JSON_MAX_SIZE, &bytes, NULL)
                      ? sp_digest_of(sp_or_empty(bytes.chars), bytes.length)
                      : (sp_digest){0};
    sp_text_deinit(&bytes);
    return !sp_digest_equal(before, w->contents);
}

static void hear(void *context, const sp_notice *notice)
{
    if (notice->is_new_world || notice->files_changed) {
        look(context);
    }
}

static void init(sp_editor *editor, void *state)
{
    watch *w = state;
    w->document = editor->document;
    look(w);
    sp_document_listen(editor->document, (sp_document_listener){hear, w});
}

static void deinit(sp_editor *editor, void *state)
{
    sp_document_stop_listening(editor->document, state);
}

static void update(sp_editor *editor, void *state)
{
    watch *w = state;
    if (!look(w)) {
        return;
    }
    // Until it is saved or reloaded, the scene here is not the one on disk.
    sp_document_set_saved(editor->document, false);
    w->is_asking = w->version != 0;
    if (!w->is_asking) {
        sp_editor_say(editor, SP_TONE_WARNING, "%s has gone from the disk; saving will write it again",
                      editor->document->path);
    }
    sp_editor_wake(editor, 0);
}

static void reload(sp_editor *editor, void *state, int parameter)
{
    (void)state;
    (void)parameter;
    char *path = sp_file_real_path(editor->document->path);
    sp_editor_run(editor, "scene.open",
                  SP_TABLE(&editor->arena, {"path", sp_value_text(path)}, {"discard", sp_value_bool(true)}), NULL);
    free(path);
}

static void draw(sp_editor *editor, void *state)
{
    watch *w = state;
    if (!w->is_asking || !editor->document->path) {
        return;
    }
    const char *text =
        sp_editor_format(editor,
                         "Another program has changed %s. Reloading drops what has been done here since the "
                         "last save; otherwise the next save replaces the other program's changes.",
                         sp_path_name(editor->document->path));
    int answer = sp_question("Changed on Disk", text, (const char *const[]){"Reload", "Keep Mine", NULL});
    w->is_asking = answer == SP_NO_ANSWER_YET;
    if (answer == 0) {
        sp_editor_later(editor, reload, w, 0);
    }
}

const sp_panel sp_watch_panel = {
    "Watch",      .dock = SP_DOCK_NONE, .state.size = sizeof(watch), .init = init, .deinit = deinit,
    .draw = draw, .update = update,
};
