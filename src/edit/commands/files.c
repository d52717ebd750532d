// Moving, deleting and making the project's files.
#include "edit/commands/commands.h"

#include "asset/import_settings.h"
#include "core/path.h"
#include "edit/mentions.h"
#include "edit/references.h"
#include "formats/models/formats.h"
#include "formats/renderware/archive.h"
#include "project/boilerplate.h"
#include "stream/cell_file.h"

#include <string.h>

typedef struct filing {
    char *path, *to;
} filing;

static const sp_field path_fields[] = {SP_FIELD(filing, path, "path", .doc = "Inside the project.")};

static const sp_field move_fields[] = {
    SP_FIELD(filing, path, "from", .doc = "A file or a folder of the project."),
    SP_FIELD(filing, to, "to", .doc = "Its new path, where nothing is yet."),
};

static const sp_field script_fields[] = {
    SP_FIELD(filing, to, "kind", .doc = "component, system, module, mission, test, script, source or shader."),
    SP_FIELD(filing, path, "name", .doc = "Letters, digits and underscores."),
};

/// Frees the names.
static void give_names(sp_edit *edit, const char *key, sp_names *names)
{
    sp_value list = SP_EMPTY_LIST;
    SP_EACH (char *const, name, names) {
        sp_value_append(edit->arena, &list, NULL, sp_value_text(sp_arena_strdup(edit->arena, *name)));
    }
    sp_value_append(edit->arena, &edit->result, key, list);
    sp_names_deinit(names);
}

static bool holds(sp_edit *edit, const char *path, const char *whole)
{
    return whole && sp_file_is_inside(whole, sp_edit_whole_path(edit, path));
}

static bool check_is_no_manifest(sp_edit *edit, const char *path)
{
    char *manifest = sp_project_find_manifest(edit->document->project->root);
    bool is_manifest = holds(edit, path, manifest);
    free(manifest);
    return !is_manifest || sp_fail(edit->err, SP_ERR_CONFLICT, "%s: the project needs it where it is", path);
}

static bool check_no_model_needs(sp_edit *edit, const char *path)
{
    sp_names models = {0};
    sp_list_referring_models(edit, path, &models);
    bool ok =
        models.count == 0 || sp_fail(edit->err, SP_ERR_CONFLICT,
                                     "%s: the model %s looks for it there; move the model, or a folder that holds both",
                                     path, models.items[0]);
    sp_names_deinit(&models);
    return ok;
}

/// A file that a model needs, and where the model will look for it once it has moved.
typedef struct companion {
    char *from, *to;
    bool is_shared;
} companion;

typedef SP_ARRAY(companion) companions;

static char *path_beside(const char *model, const char *moved_model, const char *need)
{
    char *way = sp_path_from(model, need);
    char *joined = sp_format("%s/../%s", moved_model, way);
    char *stored = sp_path_in_project(joined);
    free(joined);
    free(way);
    return stored;
}

static bool add_companion(sp_edit *edit, const filing *move, const char *model, const char *need, companions *list)
{
    char *moved_model = sp_format("%s%s", move->to, sp_path_below(model, move->path));
    char *to = path_beside(model, moved_model, need);
    free(moved_model);
    if (!to) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "%s: from there it would look for %s outside the project", model,
                       need);
    }
    bool is_settled = strcmp(to, need) == 0;
    SP_EACH (const companion, known, list) {
        is_settled = is_settled || strcmp(known->to, to) == 0;
    }
    if (is_settled) {
        free(to);
        return true;
    }
    sp_names users = {0};
    sp_list_referring_models(edit, need, &users);
    sp_array_push(list, (companion){sp_strdup(need), to, users.count > 1});
    sp_names_deinit(&users);
    return sp_edit_project_path(edit, to) != NULL;
}

static bool list_companions(sp_edit *edit, const filing *move, companions *list)
{
    const char *root = edit->document->project->root;
    char *folders[] = {sp_path_parent(move->path), sp_path_parent(move->to)};
    sp_names files = {0};
    if (strcmp(folders[0], folders[1]) != 0) {
        sp_project_list_files(root, move->path, "", &files);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < files.count; i++) {
        sp_names needs = {0};
        if (sp_path_is_model(files.items[i])) {
            sp_list_model_needs(root, files.items[i], &needs);
        }
        SP_EACH (char *const, need, &needs) {
            bool is_left_behind =
                !sp_path_below(*need, move->path) && sp_edit_file_kind(edit, *need) == SP_FILE_REGULAR;
            ok = ok && (!is_left_behind || add_companion(edit, move, files.items[i], *need, list));
        }
        sp_names_deinit(&needs);
    }
    sp_names_deinit(&files);
    free(folders[0]);
    free(folders[1]);
    return ok;
}

/// One that other models need too is copied. `moved` gets the old and new paths of the rest.
static bool bring_companions(sp_edit *edit, const companions *list, sp_names *moved)
{
    SP_EACH (const companion, c, list) {
        const char *source = sp_edit_whole_path(edit, c->from);
        if (sp_files_are_equal(source, sp_edit_whole_path(edit, c->to))) {
            continue;
        }
        bool is_copied = c->is_shared || !sp_file_is_inside(source, edit->document->project->root);
        if (is_copied ? !sp_edit_copy_file(edit, source, c->to) : !sp_edit_move_file(edit, c->from, c->to)) {
            return false;
        }
        if (!is_copied) {
            sp_array_push(moved, sp_strdup(c->from));
            sp_array_push(moved, sp_strdup(c->to));
        }
    }
    return true;
}

/// With no `to`, they go to the trash.
static bool bring_settings(sp_edit *edit, const char *from, const char *to, const char *ending)
{
    char *old = sp_format("%s%s", from, ending);
    char *fresh = sp_format("%s%s", sp_or_empty(to), ending);
    bool ok = sp_edit_file_kind(edit, old) == SP_FILE_MISSING ||
              (to ? sp_edit_move_file(edit, old, fresh) : sp_edit_trash_file(edit, old));
    free(fresh);
    free(old);
    return ok;
}

/// The same for a scene's cells.
static bool bring_cells(sp_edit *edit, const char *from, const char *to)
{
    char *old = sp_cells_folder_of(from);
    char *fresh = sp_cells_folder_of(sp_or_empty(to));
    bool ok = !sp_path_has_extension(from, ".json") || sp_edit_file_kind(edit, old) != SP_FILE_FOLDER ||
              strcmp(old, fresh) == 0 || (to ? sp_edit_move_file(edit, old, fresh) : sp_edit_trash_file(edit, old));
    free(fresh);
    free(old);
    return ok;
}

/// The same for the .dir of an IMG.
static bool bring_directory(sp_edit *edit, const char *from, const char *to)
{
    char *whole = sp_path_has_extension(from, ".img") ? sp_img_directory_path(sp_edit_whole_path(edit, from)) : NULL;
    if (!whole) {
        return true;
    }
    char *old = sp_format("%.*s%s", (int)(sp_path_name(from) - from), from, sp_path_name(whole));
    bool stays_an_img = to && sp_path_has_extension(to, ".img");
    char *fresh = stays_an_img ? sp_format("%.*s.dir", (int)(strrchr(to, '.') - to), to) : sp_strdup(old);
    bool ok = to ? strcmp(old, fresh) == 0 || sp_edit_move_file(edit, old, fresh) : sp_edit_trash_file(edit, old);
    free(fresh);
    free(old);
    free(whole);
    return ok;
}

/// All that is named after a file.
static bool bring_namesakes(sp_edit *edit, const char *from, const char *to)
{
    return bring_settings(edit, from, to, SP_IMPORT_SETTINGS_ENDING) &&
           (!sp_path_is_archive(from) || bring_settings(edit, from, to, SP_PACKED_SETTINGS_ENDING)) &&
           bring_cells(edit, from, to) && bring_directory(edit, from, to);
}

static bool move_checked(sp_edit *edit, const filing *move)
{
    sp_names scripts = {0};
    sp_list_referring_scripts(edit, move->path, &scripts);
    give_names(edit, "scripts", &scripts);
    companions list = {0};
    sp_names moved = {0};
    bool ok = list_companions(edit, move, &list) && sp_edit_move_file(edit, move->path, move->to) &&
              bring_namesakes(edit, move->path, move->to) && bring_companions(edit, &list, &moved) &&
              sp_edit_follow_move(edit, move->path, move->to, &moved);
    SP_EACH (companion, c, &list) {
        free(c->from);
        free(c->to);
    }
    sp_array_deinit(&list);
    sp_names_deinit(&moved);
    return ok;
}

static bool move_file(sp_edit *edit, const void *arguments)
{
    const filing *given = arguments;
    const char *from = sp_edit_existing_path(edit, given->path);
    const char *to = from ? sp_edit_project_path(edit, given->to) : NULL;
    if (!to) {
        return false;
    }
    if (sp_path_below(to, from)) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "%s: it cannot be moved into itself", from);
    }
    return check_is_no_manifest(edit, from) && check_no_model_needs(edit, from) &&
           move_checked(edit, &(filing){(char *)from, (char *)to});
}

static bool list_users(sp_edit *edit, const void *arguments)
{
    const char *path = sp_edit_readable_path(edit, ((const filing *)arguments)->path);
    if (!path) {
        return false;
    }
    sp_names users = {0};
    sp_list_referring_scenes(edit, path, &users);
    sp_list_referring_models(edit, path, &users);
    sp_list_referring_scripts(edit, path, &users);
    give_names(edit, "users", &users);
    return true;
}

static bool delete_file(sp_edit *edit, const void *arguments)
{
    const sp_document *document = edit->document;
    const char *path = sp_edit_existing_path(edit, ((const filing *)arguments)->path);
    if (!path || !check_is_no_manifest(edit, path)) {
        return false;
    }
    bool is_open = holds(edit, path, document->path);
    if (is_open || sp_path_below(sp_or_empty(document->project->manifest.main_scene), path)) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "%s: the %s scene cannot be deleted", path,
                       is_open ? "open" : "project's main");
    }
    return list_users(edit, arguments) && sp_edit_trash_file(edit, path) && bring_namesakes(edit, path, NULL);
}

static bool create_folder(sp_edit *edit, const void *arguments)
{
    const char *path = sp_edit_project_path(edit, ((const filing *)arguments)->path);
    if (path && sp_edit_file_kind(edit, path) != SP_FILE_MISSING) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "%s: it exists already", path);
    }
    return path && sp_edit_make_folder(edit, path);
}

static bool create_script(sp_edit *edit, const void *arguments)
{
    const filing *given = arguments;
    const char *name = sp_or_empty(given->path);
    if (sp_same_name(sp_or_empty(given->to), "component") && sp_registry_find(sp_world_registry(edit->world), name)) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "there is a component called %s already", name);
    }
    sp_text text = {0};
    char *wanted = sp_boilerplate(sp_or_empty(given->to), name, &text, edit->err);
    const char *path = wanted ? sp_edit_project_path(edit, wanted) : NULL;
    bool ok = path && sp_edit_create_file(edit, path, text.chars, text.length);
    sp_value_append(edit->arena, &edit->result, "path", sp_value_text(path));
    sp_text_deinit(&text);
    free(wanted);
    return ok;
}

static const sp_edit_command move_command = {
    SP_TYPE(filing, "asset.move", move_fields,
            .doc = "Moves or renames it, and references follow. Gives the `scripts` that mention the old path."),
    move_file, "Move Asset"};

static const sp_edit_command users_command = {
    SP_TYPE(filing, "asset.users", path_fields, .doc = "Gives the `users` of a file, or of those in a folder."),
    list_users, "List Users"};

static const sp_edit_command delete_command = {
    SP_TYPE(filing, "asset.delete", path_fields,
            .doc = "Moves a file or a folder to the project's trash, and gives its `users`."),
    delete_file, "Delete Asset"};

static const sp_edit_command folder_command = {SP_TYPE(filing, "folder.create", path_fields, .doc = "Makes a folder."),
                                               create_folder, "New Folder"};

static const sp_edit_command script_command = {
    SP_TYPE(filing, "script.create", script_fields, .doc = "Writes what `sprawl add` would, and gives its `path`."),
    create_script, "New Script"};

const sp_edit_command *const sp_file_commands[] = {
    &move_command, &users_command, &delete_command, &folder_command, &script_command, NULL,
};
