// Opening and saving.
#include "edit/commands/commands.h"

#include "core/file.h"
#include "core/log.h"
#include "core/path.h"
#include "edit/lsim/save.h"
#include "edit/scene_files.h"
#include "edit/stages.h"
#include "reflect/json.h"
#include "scene/lsim/folder.h"
#include "scene/scene_reader.h"
#include "stream/stream.h"

#include <string.h>

typedef struct filing {
    char *path;
    bool discards;
} filing;

#define DISCARD_FIELD SP_FIELD(filing, discards, "discard", .doc = "Goes ahead even if there are unsaved changes.")

static const sp_field new_fields[] = {DISCARD_FIELD};

static const sp_field open_fields[] = {
    SP_FIELD(filing, path, "path", .doc = "From the project's folder, unless it is absolute."),
    DISCARD_FIELD,
};

static const sp_field save_fields[] = {
    SP_FIELD(filing, path, "path",
             .doc = "From the project's folder, unless it is absolute. With none, the scene's own."),
};

const char *sp_edit_whole_path(sp_edit *edit, const char *path)
{
    char *joined = path[0] == '/' ? sp_strdup(path) : sp_path_join(edit->document->project->root, path);
    const char *copy = sp_arena_strdup(edit->arena, joined);
    free(joined);
    return copy;
}

static bool may_replace(sp_edit *edit, const filing *given)
{
    return given->discards || !sp_document_has_changes(edit->document) ||
           sp_fail(edit->err, SP_ERR_CONFLICT, "the scene has unsaved changes; save it, or give `discard`");
}

static bool start_new(sp_edit *edit, const void *arguments)
{
    sp_value scene = sp_empty_scene(edit->arena);
    return may_replace(edit, arguments) && sp_document_load(edit->document, &scene, NULL, edit->err);
}

static bool open_file(sp_edit *edit, const void *arguments)
{
    const filing *given = arguments;
    if (sp_is_empty(given->path)) {
        return sp_fail(edit->err, SP_ERR_RANGE, "there is no `path` to open");
    }
    const char *path = sp_edit_whole_path(edit, given->path);
    sp_value scene;
    return may_replace(edit, given) && sp_scene_file_read(path, edit->arena, &scene, edit->err) &&
           sp_document_load(edit->document, &scene, path, edit->err);
}

/// Saving cannot be undone, so it must not land on project.json or on a script. A broken scene may be replaced.
static bool check_holds_nothing_else(sp_edit *edit, const char *path)
{
    if (sp_file_kind_of(path) != SP_FILE_REGULAR || strcmp(path, sp_or_empty(edit->document->path)) == 0) {
        return true;
    }
    sp_value old;
    bool is_scene = sp_json_load(path, edit->arena, &old, NULL) ? sp_scene_find_entities(&old, NULL) != NULL
                                                                : sp_path_is_scene(path);
    return is_scene || sp_fail(edit->err, SP_ERR_CONFLICT, "%s: it is no scene, and saving would replace it", path);
}

/// Gives what the format has no place for as the result's `warnings`.
static bool write_lsim(sp_edit *edit, const char *path)
{
    sp_world *world = sp_stages_gather(edit->document);
    sp_problems losses = {0};
    char *folder = sp_path_parent(path);
    bool ok = sp_folder_create(folder, edit->err) && sp_stream_load_all(world, edit->err) &&
              sp_lsim_save(world, &edit->document->project->config, path, &losses, edit->err);
    sp_value warnings = SP_EMPTY_LIST;
    SP_EACH (const sp_problem, loss, &losses.listed) {
        sp_log_warn("FILE", "%s", loss->message);
        sp_value_append(edit->arena, &warnings, NULL, sp_value_text(sp_arena_strdup(edit->arena, loss->message)));
    }
    if (warnings.count > 0) {
        sp_value_append(edit->arena, &edit->result, "warnings", warnings);
    }
    sp_problems_deinit(&losses);
    free(folder);
    return ok;
}

/// An .lsim scene stays one, unless the name has another scene's extension.
static const char *path_to_save(sp_edit *edit, const char *given)
{
    const char *own = sp_or_empty(edit->document->path);
    if (sp_is_empty(given)) {
        return sp_arena_strdup(edit->arena, own);
    }
    char *named = sp_format("%s%s", given, sp_path_is_lsim(own) && !sp_path_is_scene(given) ? SP_LSIM_EXTENSION : "");
    const char *path = sp_edit_whole_path(edit, named);
    free(named);
    return path;
}

static bool save(sp_edit *edit, const void *arguments)
{
    const filing *given = arguments;
    sp_document *document = edit->document;
    if (sp_is_empty(given->path) && !document->path) {
        return sp_fail(edit->err, SP_ERR_NOT_FOUND, "the scene has no file yet; give a `path`");
    }
    const char *path = path_to_save(edit, given->path);
    if (!check_holds_nothing_else(edit, path) ||
        !(sp_path_is_lsim(path) ? write_lsim(edit, path) : sp_document_write(document, path, edit->err))) {
        return false;
    }
    free(document->path);
    document->path = sp_strdup(path);
    if (sp_value_find(&edit->result, "warnings")) {
        sp_document_set_saved_in_part(document);
    } else {
        sp_document_set_saved(document, true);
    }
    sp_value_append(edit->arena, &edit->result, "path", sp_value_text(path));
    sp_document_notify(document, &(sp_notice){.files_changed = true});
    return true;
}

static bool get(sp_edit *edit, const void *arguments)
{
    (void)arguments;
    sp_document *document = edit->document;
    sp_arena *arena = edit->arena;
    sp_value scene = sp_document_to_value(document, arena);
    sp_value_append(arena, &edit->result, "path",
                    document->path ? sp_value_text(sp_arena_strdup(arena, document->path)) : SP_NIL);
    sp_value_append(arena, &edit->result, "changed", sp_value_bool(sp_document_has_changes(document)));
    sp_value_append(arena, &edit->result, "scene", sp_value_copy(arena, &scene));
    return true;
}

static const sp_edit_command new_command = {SP_TYPE(filing, "scene.new", new_fields, .doc = "Starts an empty scene."),
                                            start_new, "New Scene", .stands_alone = true};

static const sp_edit_command open_command = {SP_TYPE(filing, "scene.open", open_fields, .doc = "Opens a scene file."),
                                             open_file, "Open Scene", .stands_alone = true};

static const sp_edit_command save_command = {
    SP_TYPE(filing, "scene.save", save_fields,
            .doc = "Writes the scene, whole or not at all, and gives its `path`. An .lsim also gives `warnings` of "
                   "what it cannot hold, and the scene then still counts as changed."),
    save, "Save Scene", .stands_alone = true};

static const sp_edit_command get_command = {
    SP_NO_ARGUMENTS("scene.get",
                    .doc = "Gives the `scene` as its file would be, its `path`, and whether it has `changed`."),
    get, "Get Scene"};

const sp_edit_command *const sp_scene_commands[] = {&new_command, &open_command, &save_command, &get_command, NULL};
