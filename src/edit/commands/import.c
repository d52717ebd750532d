// Copying files into the project, and models' import settings.
#include "edit/commands/commands.h"

#include "asset/copy_in.h"
#include "asset/import_settings.h"
#include "asset/kinds.h"
#include "city/renderware/import.h"
#include "core/path.h"
#include "edit/lsim/copy_in.h"
#include "edit/project_files.h"
#include "formats/renderware/archive.h"
#include "reflect/get.h"
#include "reflect/json.h"
#include "scene/lsim/folder.h"

#include <string.h>

typedef struct importing {
    char *file, *folder;
    bool replaces;
    sp_value *settings;
    SP_ARRAY(char *) parts;
} importing;

static const sp_field import_fields[] = {
    SP_FIELD(importing, file, "file", .doc = "A file or a folder, anywhere."),
    SP_FIELD(importing, folder, "folder", .doc = "Inside the project; with none, the usual one for its kind."),
    SP_FIELD(importing, replaces, "replace", .doc = "Files that are in the way go to the trash."),
};

static const sp_field map_fields[] = {
    SP_FIELD(importing, folder, "draft", .doc = "A folder of the project's trash, laid out as the project is."),
    SP_LIST_FIELD(importing, parts, "parts", .item = &(const sp_field)SP_ITEM(char *),
                  .doc = "The files and folders to take from it, with the scene last."),
    SP_FIELD(importing, replaces, "replace", .doc = "Those that are in the way go to the trash."),
};

static const sp_field settings_fields[] = {
    SP_FIELD(importing, file, "path", .doc = "A model of the project."),
    SP_FIELD(importing, settings, "settings", .doc = "An object of those to change, if any."),
};

static bool copy_plainly(const char *source, const char *staging, const char *name, sp_error *err)
{
    sp_text bytes = {0};
    bool ok = sp_file_read(source, SP_JSON_MAX_SIZE, &bytes, err) &&
              sp_file_write_under(staging, name, bytes.chars, bytes.length, err);
    sp_text_deinit(&bytes);
    return ok;
}

/// For a folder, and for a file that needs no other.
static char *stage_tree(const char *source, const char *staging, const char *folder, sp_error *err)
{
    char *parent = sp_path_parent(source);
    sp_names files = {0};
    sp_folder_find(parent, sp_path_name(source), "", &files);
    bool ok = files.count > 0 || sp_fail(err, SP_ERR_NOT_FOUND, "%s: there is nothing in it to import", source);
    for (size_t i = 0; ok && i < files.count; i++) {
        char *whole = sp_path_join(parent, files.items[i]);
        char *name = sp_path_join(folder, files.items[i]);
        ok = copy_plainly(whole, staging, name, err);
        free(name);
        free(whole);
    }
    sp_names_deinit(&files);
    free(parent);
    return ok ? sp_path_join(folder, sp_path_name(source)) : NULL;
}

/// Copies it as if `staging` were the project, and gives its path there, which the caller frees.
static char *stage(sp_edit *edit, const char *source, const char *staging, const char *folder)
{
    bool is_folder = sp_file_kind_of(source) == SP_FILE_FOLDER;
    bool is_lsim = !is_folder && sp_path_is_lsim(source);
    sp_asset_kind kind = sp_asset_kind_of(source);
    folder = folder || is_lsim ? folder : sp_usual_folder_for(is_folder ? "" : source);
    if (is_folder || kind == SP_ASSET_FONT || (kind == SP_ASSET_FILE && !is_lsim && !sp_path_is_archive(source))) {
        return stage_tree(source, staging, folder, edit->err);
    }
    sp_problems warnings = {0};
    sp_copy_request request = {source, staging, folder, false, &SP_EMPTY_TABLE};
    char *path = (is_lsim ? sp_lsim_copy_in : sp_copy_asset_in)(&request, &warnings, edit->err);
    sp_problems_log(&warnings, "FILE");
    sp_problems_deinit(&warnings);
    return path;
}

/// The same for a map. Its folders are taken in whole, so that none mixes two imports.
static char *stage_map(sp_edit *edit, const importing *given, const char *staging, sp_names *parts)
{
    sp_problems warnings = {0};
    sp_rw_map_request request = {given->file, staging, given->folder, .parts = parts};
    char *path = sp_rw_map_import(&request, &warnings, edit->err);
    sp_problems_log(&warnings, "FILE");
    sp_problems_deinit(&warnings);
    return path;
}

static bool take_in(sp_edit *edit, const char *staged, const char *path, bool replaces)
{
    if (!sp_edit_project_path(edit, path)) {
        return false;
    }
    if (sp_edit_file_kind(edit, path) == SP_FILE_MISSING) {
        return sp_edit_move_file(edit, staged, path);
    }
    if (strstr(path, SP_IMPORT_SETTINGS_ENDING) ||
        sp_files_are_equal(sp_edit_whole_path(edit, staged), sp_edit_whole_path(edit, path))) {
        return true;
    }
    return replaces ? sp_edit_trash_file(edit, path) && sp_edit_move_file(edit, staged, path)
                    : sp_fail(edit->err, SP_ERR_CONFLICT, "%s: the project has another file of that name", path);
}

static bool import_through(sp_edit *edit, const importing *given, const char *staging)
{
    const char *whole_staging = sp_edit_whole_path(edit, staging);
    sp_names files = {0};
    bool is_map = sp_holds_rw_map(given->file);
    char *staged_path =
        is_map ? stage_map(edit, given, whole_staging, &files) : stage(edit, given->file, whole_staging, given->folder);
    const char *path = staged_path ? sp_edit_project_path(edit, staged_path) : NULL;
    if (!is_map) {
        sp_project_list_files(whole_staging, "", "", &files);
    }
    bool ok = path != NULL;
    for (size_t i = 0; ok && i < files.count; i++) {
        char *staged = sp_path_join(staging, files.items[i]);
        ok = take_in(edit, staged, files.items[i], given->replaces);
        free(staged);
    }
    sp_value_append(edit->arena, &edit->result, "path", sp_value_text(path));
    sp_file_remove_tree(whole_staging);
    sp_names_deinit(&files);
    free(staged_path);
    return ok;
}

static bool import(sp_edit *edit, const void *arguments)
{
    importing given = *(const importing *)arguments;
    char *probe = sp_path_join(sp_is_empty(given.folder) ? "assets" : given.folder, "file");
    bool ok = sp_edit_project_path(edit, probe) != NULL;
    free(probe);
    char *source = ok && !sp_is_empty(given.file) ? sp_file_real_path(sp_edit_whole_path(edit, given.file)) : NULL;
    if (!source) {
        return ok && sp_fail(edit->err, SP_ERR_NOT_FOUND, "%s: there is no such file", sp_or_empty(given.file));
    }
    const char *root = edit->document->project->root;
    char *real_root = sp_file_real_path(root);
    const char *inside = real_root ? sp_path_below(source, real_root) : NULL;
    if (sp_file_is_inside(root, source)) {
        ok = sp_fail(edit->err, SP_ERR_CONFLICT, "%s: it holds the project itself", source);
    } else if (inside && sp_is_empty(given.folder) && !sp_holds_rw_map(source)) {
        sp_value_append(edit->arena, &edit->result, "path", sp_value_text(sp_arena_strdup(edit->arena, inside + 1)));
    } else {
        char *staging = sp_trash_new_folder(edit->document, edit->err);
        given.file = source;
        given.folder = sp_is_empty(given.folder) ? NULL : given.folder;
        ok = staging && import_through(edit, &given, staging);
        free(staging);
    }
    free(real_root);
    free(source);
    return ok;
}

static bool add_map(sp_edit *edit, const void *arguments)
{
    const importing *given = arguments;
    char *draft = sp_path_in_project(sp_or_empty(given->folder));
    bool ok = (draft && sp_path_below(draft, SP_TRASH_FOLDER) && given->parts.count > 0) ||
              sp_fail(edit->err, SP_ERR_RANGE, "it needs a `draft` in " SP_TRASH_FOLDER ", and its `parts`");
    const char *path = NULL;
    for (size_t i = 0; ok && i < given->parts.count; i++) {
        path = sp_edit_project_path(edit, given->parts.items[i]);
        char *staged = sp_path_join(draft, sp_or_empty(path));
        ok = path && take_in(edit, staged, path, given->replaces);
        free(staged);
    }
    sp_value_append(edit->arena, &edit->result, "path", sp_value_text(path));
    free(draft);
    return ok;
}

static bool write_settings(sp_edit *edit, const char *path, const sp_import_settings *settings)
{
    const sp_type *type = &sp_import_settings_type;
    sp_value file =
        sp_object_get_authored(type, settings, NULL, sp_field_bit(type, sp_type_field(type, "version")), edit->arena);
    sp_text text = {0};
    sp_json_append_file(&text, &file);
    bool ok = (sp_edit_file_kind(edit, path) == SP_FILE_MISSING || sp_edit_trash_file(edit, path)) &&
              sp_edit_create_file(edit, path, text.chars, text.length);
    sp_text_deinit(&text);
    return ok;
}

/// It outlasts them.
static sp_value value_of(const sp_import_settings *settings, sp_arena *arena)
{
    sp_value borrowed = sp_object_get(&sp_import_settings_type, settings, arena);
    return sp_value_copy(arena, &borrowed);
}

static bool change_settings(sp_edit *edit, const void *arguments)
{
    const importing *given = arguments;
    const char *model = sp_edit_readable_path(edit, given->file);
    if (!model || sp_asset_kind_of(model) != SP_ASSET_MODEL) {
        return model && sp_fail(edit->err, SP_ERR_UNSUPPORTED, "%s: only models have import settings", model);
    }
    const char *whole_model = sp_edit_whole_path(edit, model);
    char *whole = sp_import_settings_path(whole_model);
    const char *path = whole + strlen(whole_model) - strlen(model);
    sp_import_settings settings;
    bool ok = sp_import_settings_load(whole, &settings, edit->err);
    sp_value before = value_of(&settings, edit->arena);
    ok = ok && (!given->settings || sp_import_settings_set(&settings, given->settings, edit->err));
    sp_value after = value_of(&settings, edit->arena);
    ok = ok && (sp_value_equal(&before, &after) || write_settings(edit, path, &settings));
    sp_value_append(edit->arena, &edit->result, "settings", after);
    sp_import_settings_deinit(&settings);
    free(whole);
    return ok;
}

static const sp_edit_command import_command = {
    SP_TYPE(importing, "asset.import", import_fields,
            .doc = "Copies it into the project, with the files that it needs, and gives its `path`."),
    import, "Import Asset"};

static const sp_edit_command map_command = {
    SP_TYPE(importing, "map.add", map_fields,
            .doc = "The same for a RenderWare map that the editor has imported in the background."),
    add_map, "Import Asset"};

static const sp_edit_command settings_command = {
    SP_TYPE(importing, "asset.settings", settings_fields, .doc = "Changes and gives a model's import `settings`."),
    change_settings, "Change Import Settings"};

const sp_edit_command *const sp_import_commands[] = {&import_command, &map_command, &settings_command, NULL};
