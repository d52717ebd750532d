#include "edit/project_files.h"

#include "core/path.h"
#include "edit/commands/commands.h"
#include "formats/models/source.h"
#include "formats/renderware/archive.h"
#include "scene/prefab.h"
#include "scene/world_assets.h"

#include <inttypes.h>
#include <string.h>

static bool stays_inside(const char *whole, const char *root)
{
    char *above = sp_path_parent(whole);
    bool stays = sp_file_kind_of(above) == SP_FILE_MISSING && strcmp(above, whole) != 0
                     ? stays_inside(above, root)
                     : sp_file_is_inside(above, root);
    free(above);
    return stays;
}

static const char *stored_path(sp_edit *edit, const char *path)
{
    char *stored = sp_path_in_project(sp_or_empty(path));
    const char *copy = sp_arena_strdup(edit->arena, sp_or_empty(stored));
    free(stored);
    if (!edit->document->project_path) {
        sp_error_set(edit->err, SP_ERR_NOT_FOUND, "this scene is in no project; 'sprawl new' makes one");
    } else if (copy[0] == '\0' || !stays_inside(sp_edit_whole_path(edit, copy), edit->document->project->root)) {
        sp_error_set(edit->err, SP_ERR_RANGE, "\"%s\" is not a path inside the project", sp_or_empty(path));
    } else if (copy[0] == '.' || strstr(copy, "/.") || strchr(copy, ':')) {
        sp_error_set(edit->err, SP_ERR_RANGE, "%s: a name cannot start with a dot, or hold a colon", copy);
    } else {
        return copy;
    }
    return NULL;
}

bool sp_project_path_is_packed(const sp_document *document, const char *path)
{
    char *whole = sp_path_join(document->project->root, path);
    bool is_packed = sp_packed_outer_length(whole) > 0;
    free(whole);
    return is_packed;
}

const char *sp_edit_project_path(sp_edit *edit, const char *path)
{
    const char *stored = stored_path(edit, path);
    if (stored && sp_project_path_is_packed(edit->document, stored)) {
        sp_error_set(edit->err, SP_ERR_UNSUPPORTED, "%s: what is in an archive cannot be changed", stored);
        return NULL;
    }
    return stored;
}

sp_file_kind sp_edit_file_kind(sp_edit *edit, const char *path)
{
    return sp_file_kind_of(sp_edit_whole_path(edit, path));
}

const char *sp_edit_readable_path(sp_edit *edit, const char *path)
{
    const char *stored = stored_path(edit, path);
    if (stored && sp_edit_file_kind(edit, stored) == SP_FILE_MISSING &&
        !sp_packed_exists(sp_edit_whole_path(edit, stored))) {
        sp_error_set(edit->err, SP_ERR_NOT_FOUND, "%s: the project has no such file", stored);
        return NULL;
    }
    return stored;
}

const char *sp_edit_existing_path(sp_edit *edit, const char *path)
{
    return sp_edit_project_path(edit, path) ? sp_edit_readable_path(edit, path) : NULL;
}

void sp_project_list_files(const char *root, const char *path, const char *extension, sp_names *paths)
{
    size_t first = paths->count;
    sp_folder_find(root, sp_is_empty(path) ? "." : path, extension, paths);
    for (size_t i = first; i < paths->count; i++) {
        char *found = paths->items[i];
        if (strncmp(found, "./", 2) == 0) {
            memmove(found, found + 2, strlen(found + 2) + 1);
        }
    }
}

const char *sp_path_below(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '\0' || path[length] == '/') ? path + length : NULL;
}

static bool apply_folder(void *context, bool forwards, sp_error *err)
{
    if (!forwards) {
        sp_folder_remove_if_empty(context);
    }
    return !forwards || sp_folder_create(context, err);
}

bool sp_edit_make_folder(sp_edit *edit, const char *path)
{
    const char *whole = sp_edit_whole_path(edit, path);
    if (sp_file_kind_of(whole) == SP_FILE_FOLDER) {
        return true;
    }
    char *parent = sp_path_parent(path);
    bool ok = (strcmp(parent, path) == 0 || sp_edit_make_folder(edit, parent)) && sp_folder_create(whole, edit->err);
    free(parent);
    if (ok) {
        sp_edit_add_effect(edit, (sp_effect){apply_folder, free, sp_strdup(whole)});
    }
    return ok;
}

typedef struct renaming {
    sp_document *document;
    char *paths[2]; ///< Before and after.
} renaming;

static bool apply_renaming(void *context, bool forwards, sp_error *err)
{
    const renaming *r = context;
    char *from = sp_path_join(r->document->project->root, r->paths[!forwards]);
    char *to = sp_path_join(r->document->project->root, r->paths[forwards]);
    char *folder = sp_path_parent(to);
    bool ok = sp_folder_create(folder, err) && sp_file_rename(from, to, err);
    sp_prefabs_forget(r->document->world);
    sp_assets_excuse(sp_world_assets(r->document->world), r->paths[!forwards]);
    free(folder);
    free(to);
    free(from);
    return ok;
}

/// Removes the folders of the trash that led to a file, as far as they are empty.
static void tidy_trash(const char *root, const char *path)
{
    char *above = sp_path_parent(path);
    if (sp_path_below(above, SP_TRASH_FOLDER)) {
        char *whole = sp_path_join(root, above);
        sp_folder_remove_if_empty(whole);
        free(whole);
        tidy_trash(root, above);
    }
    free(above);
}

static void destroy_renaming(void *context)
{
    renaming *r = context;
    for (size_t i = 0; i < SP_COUNT(r->paths); i++) {
        tidy_trash(r->document->project->root, r->paths[i]);
        free(r->paths[i]);
    }
    free(r);
}

static bool add_renaming(sp_edit *edit, const char *from, const char *to)
{
    renaming *r = sp_new(renaming);
    *r = (renaming){edit->document, {sp_strdup(from), sp_strdup(to)}};
    if (!apply_renaming(r, true, edit->err)) {
        destroy_renaming(r);
        return false;
    }
    sp_edit_add_effect(edit, (sp_effect){apply_renaming, destroy_renaming, r});
    return true;
}

bool sp_edit_move_file(sp_edit *edit, const char *from, const char *to)
{
    if (sp_edit_file_kind(edit, to) != SP_FILE_MISSING) {
        return sp_fail(edit->err, SP_ERR_CONFLICT, "%s: it exists already", to);
    }
    char *folder = sp_path_parent(to);
    bool ok = sp_edit_make_folder(edit, folder) && add_renaming(edit, from, to);
    free(folder);
    return ok;
}

char *sp_trash_new_folder(sp_document *document, sp_error *err)
{
    const char *root = document->project->root;
    char *trash = sp_path_join(root, SP_TRASH_FOLDER);
    char *path = sp_format(SP_TRASH_FOLDER "/%016" PRIx64, sp_random_bits(&document->ids));
    char *whole = sp_path_join(root, path);
    char *ignore = sp_path_join(trash, ".gitignore");
    bool ok =
        sp_folder_create(trash, err) &&
        (sp_file_is_inside(trash, root) || sp_fail(err, SP_ERR_RANGE, "%s: it leads out of the project", trash)) &&
        sp_folder_create(whole, err);
    if (!ok) {
        free(path);
        path = NULL;
    } else if (sp_file_kind_of(ignore) == SP_FILE_MISSING) {
        sp_file_write_unsynced(ignore, "*\n", 2);
    }
    free(ignore);
    free(whole);
    free(trash);
    return path;
}

/// In the edit's arena.
static const char *place_in_trash(sp_edit *edit, const char *path)
{
    char *folder = sp_trash_new_folder(edit->document, edit->err);
    char *place = folder ? sp_path_join(folder, sp_path_name(path)) : NULL;
    const char *copy = place ? sp_arena_strdup(edit->arena, place) : NULL;
    free(place);
    free(folder);
    return copy;
}

bool sp_edit_trash_file(sp_edit *edit, const char *path)
{
    const char *place = place_in_trash(edit, path);
    return place && add_renaming(edit, path, place);
}

bool sp_edit_create_file(sp_edit *edit, const char *path, const void *bytes, size_t size)
{
    const char *draft = place_in_trash(edit, path);
    if (!draft) {
        return false;
    }
    const char *whole = sp_edit_whole_path(edit, draft);
    bool ok = sp_file_write(whole, bytes, size, edit->err) && sp_edit_move_file(edit, draft, path);
    if (!ok) {
        sp_file_remove_tree(whole);
    }
    tidy_trash(edit->document->project->root, draft);
    return ok;
}

bool sp_edit_copy_file(sp_edit *edit, const char *whole_source, const char *path)
{
    sp_text bytes = {0};
    bool ok = sp_file_read(whole_source, SP_MAX_MODEL_FILE_SIZE, &bytes, edit->err) &&
              sp_edit_create_file(edit, path, bytes.chars, bytes.length);
    sp_text_deinit(&bytes);
    return ok;
}

bool sp_files_are_equal(const char *a, const char *b)
{
    sp_text first = {0};
    sp_text second = {0};
    bool equal = sp_file_read(b, SP_MAX_MODEL_FILE_SIZE, &second, NULL) &&
                 sp_file_read(a, SP_MAX_MODEL_FILE_SIZE, &first, NULL) && first.length == second.length &&
                 (first.length == 0 || memcmp(first.chars, second.chars, first.length) == 0);
    sp_text_deinit(&second);
    sp_text_deinit(&first);
    return equal;
}
