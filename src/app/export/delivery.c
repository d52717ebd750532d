#include "app/export/export.h"

#include "app/export/record.h"
#include "core/path.h"
#include "core/sorting.h"

#include <string.h>

static void list_files(const char *root, const char *entry, sp_names *files)
{
    char *whole = sp_path_join(root, entry);
    sp_names names = {0};
    if (sp_file_kind_of(whole) == SP_FILE_REGULAR) {
        sp_array_push(files, sp_strdup(entry));
    } else {
        sp_folder_list(whole, &names, NULL);
    }
    SP_EACH (char *, name, &names) {
        char *path = sp_path_join(entry, *name);
        list_files(root, path, files);
        free(path);
    }
    sp_names_deinit(&names);
    free(whole);
}

static bool is_among(const char *name, const sp_names *sorted)
{
    return sorted->count > 0 && bsearch(&name, sorted->items, sorted->count, sizeof name, sp_compare_texts);
}

/// Whether the nearest folder above the path that exists is inside `target`. A link could lead anywhere.
static bool stays_inside(const char *path, const char *target)
{
    char *parent = sp_path_parent(path);
    bool is_inside =
        sp_file_kind_of(parent) == SP_FILE_MISSING ? stays_inside(parent, target) : sp_file_is_inside(parent, target);
    free(parent);
    return is_inside;
}

/// Each of the files may be there only if the last export made it.
static bool check_places(const char *target, const sp_names *files, const sp_names *old, sp_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        char *path = sp_path_join(target, files->items[i]);
        sp_file_kind kind = sp_file_kind_of(path);
        bool is_ours = kind == SP_FILE_MISSING || (kind == SP_FILE_REGULAR && is_among(files->items[i], old));
        ok = (is_ours && stays_inside(path, target)) ||
             sp_fail(err, SP_ERR_CONFLICT, "%s: this is in the way, and no export made it; move it away", path);
        free(path);
    }
    return ok;
}

static void remove_empty_parents(const char *target, const char *file)
{
    if (strchr(file, '/')) {
        char *parent = sp_path_parent(file);
        char *whole = sp_path_join(target, parent);
        sp_folder_remove_if_empty(whole);
        remove_empty_parents(target, parent);
        free(whole);
        free(parent);
    }
}

static void remove_files(const char *target, const sp_names *files)
{
    SP_EACH (char *const, file, files) {
        char *path = sp_path_join(target, *file);
        if (sp_file_kind_of(path) == SP_FILE_REGULAR && stays_inside(path, target)) {
            sp_file_remove_tree(path);
            remove_empty_parents(target, *file);
        }
        free(path);
    }
}

static bool move_files(const char *draft, const char *target, const sp_names *files, sp_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        char *from = sp_path_join(draft, files->items[i]);
        char *to = sp_path_join(target, files->items[i]);
        char *folder = sp_path_parent(to);
        ok = sp_folder_create(folder, err) && sp_file_rename(from, to, err);
        free(folder);
        free(to);
        free(from);
    }
    return ok;
}

// At each step the record lists all of ours that is there, so an export that is cut short can be made again.
bool sp_export_deliver(const char *draft, const char *target, const char *name, sp_error *err)
{
    sp_names files = {0};
    list_files(draft, "", &files);
    sp_export_record old = {0};
    bool ok = !sp_is_export(target) || sp_export_record_load(target, &old, err);
    if (ok && old.files.count > 0) {
        qsort(old.files.items, old.files.count, sizeof *old.files.items, sp_compare_texts);
    }
    ok = ok && check_places(target, &files, &old.files, err);
    if (ok) {
        remove_files(target, &old.files);
        ok = sp_export_record_save(target, name, &files, err) && move_files(draft, target, &files, err);
    }
    sp_export_record_deinit(&old);
    sp_names_deinit(&files);
    return ok;
}
