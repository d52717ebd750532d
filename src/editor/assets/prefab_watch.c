// Saying so when another program changes a prefab that the scene uses, since its instances stay as they were built.
#include "editor/panels.h"

#include "core/hash.h"
#include "core/path.h"
#include "core/stamp.h"
#include "core/system.h"
#include "scene/prefab.h"

static const double seconds_between_looks = 0.5;

typedef struct prefab_watch {
    sp_map versions; ///< By the hash of a path.
    double last_look;
} prefab_watch;

/// What the editor itself has written is in step with the scene.
static void hear(void *context, const sp_notice *notice)
{
    prefab_watch *w = context;
    if (notice->is_new_world || notice->files_changed) {
        sp_map_deinit(&w->versions);
        w->last_look = 0;
    }
}

static void look_at(sp_editor *editor, prefab_watch *w, const char *path)
{
    char *whole = sp_path_join(editor->document->project->root, path);
    uint64_t version = sp_file_stamp_of(whole).version;
    uint64_t key = sp_hash_text(path) | 1;
    const uint64_t *known = sp_map_find(&w->versions, key);
    if (known && *known != version) {
        sp_editor_say(editor, SP_TONE_WARNING, "%s has changed on disk; open the scene again to update its instances",
                      path);
    }
    sp_map_put(&w->versions, key, version);
    free(whole);
}

static void update(sp_editor *editor, void *state)
{
    prefab_watch *w = state;
    if (sp_time_now() - w->last_look < seconds_between_looks) {
        return;
    }
    w->last_look = sp_time_now();
    sp_names paths = {0};
    sp_prefabs_list(editor->document->world, &paths);
    SP_EACH (char *const, path, &paths) {
        look_at(editor, w, *path);
    }
    sp_names_deinit(&paths);
}

static void init(sp_editor *editor, void *state)
{
    sp_document_listen(editor->document, (sp_document_listener){hear, state});
}

static void deinit(sp_editor *editor, void *state)
{
    sp_document_stop_listening(editor->document, state);
    sp_map_deinit(&((prefab_watch *)state)->versions);
}

const sp_panel sp_prefab_watch_panel = {
    "Prefab watch", .dock = SP_DOCK_NONE, .state.size = sizeof(prefab_watch),
    .init = init,   .deinit = deinit,     .update = update,
};
