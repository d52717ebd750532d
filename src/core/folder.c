#include "core/file.h"

#include "core/disk.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/sorting.h"
#include "core/system.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    MAX_SEARCH_DEPTH = 16, // Ends the search in a loop of symbolic links.
};

void sp_names_deinit(sp_names *names)
{
    SP_EACH (char *, name, names) {
        free(*name);
    }
    sp_array_deinit(names);
}

bool sp_folder_create(const char *path, sp_error *err)
{
    if (sp_file_kind_of(path) == SP_FILE_FOLDER) {
        return true;
    }
    char *parent = sp_path_parent(path);
    bool ok = strcmp(parent, path) == 0 || sp_folder_create(parent, err);
    free(parent);
    if (ok && !sp_disk_make_folder(path, false)) {
        int cause = errno;
        return sp_file_kind_of(path) == SP_FILE_FOLDER ||
               sp_fail(err, SP_ERR_IO, "%s: cannot make the folder: %s", path, strerror(cause));
    }
    return ok;
}

bool sp_folder_list(const char *path, sp_names *names, sp_error *err)
{
    sp_names all = {0};
    if (!sp_disk_list(path, &all)) {
        return sp_fail(err, SP_ERR_IO, "%s: cannot list the folder: %s", path, strerror(errno));
    }
    size_t first = names->count;
    SP_EACH (char *, name, &all) {
        if (strcmp(*name, ".") != 0 && strcmp(*name, "..") != 0) {
            sp_array_push(names, *name);
            *name = NULL;
        }
    }
    sp_names_deinit(&all);
    if (names->count > first) {
        qsort(names->items + first, names->count - first, sizeof *names->items, sp_compare_texts);
    }
    return true;
}

char *sp_folder_child(const char *folder, const char *name)
{
    char *path = sp_path_join(folder, name);
    sp_names names = {0};
    if (sp_file_kind_of(path) == SP_FILE_MISSING) {
        sp_folder_list(folder, &names, NULL);
    }
    SP_EACH (char *, other, &names) {
        if (sp_same_name(*other, name)) {
            free(path);
            path = sp_path_join(folder, *other);
        }
    }
    sp_names_deinit(&names);
    return path;
}

static void find_below(const char *root, const char *relative, const char *extension, int depth, sp_names *paths)
{
    char *path = sp_path_join(root, relative);
    sp_file_kind kind = sp_file_kind_of(path);
    sp_names names = {0};
    if (kind == SP_FILE_REGULAR && (extension[0] == '\0' || sp_path_has_extension(path, extension))) {
        sp_array_push(paths, sp_strdup(relative));
    } else if (kind == SP_FILE_FOLDER && depth <= MAX_SEARCH_DEPTH) {
        sp_folder_list(path, &names, NULL);
    }
    SP_EACH (char *, name, &names) {
        if ((*name)[0] != '.') {
            char *child = sp_path_join(relative, *name);
            find_below(root, child, extension, depth + 1, paths);
            free(child);
        }
    }
    sp_names_deinit(&names);
    free(path);
}

void sp_folder_find(const char *root, const char *folder, const char *extension, sp_names *paths)
{
    find_below(root, folder, extension, 0, paths);
}

char *sp_folder_create_temporary(sp_error *err)
{
    char *base = sp_disk_temporary_folder();
    char *name = sp_format("sprawl-%016" PRIx64, sp_system_entropy());
    char *path = sp_path_join(base, name);
    free(name);
    free(base);
    if (!sp_disk_make_folder(path, true)) {
        sp_error_set(err, SP_ERR_IO, "%s: cannot make the folder: %s", path, strerror(errno));
        free(path);
        return NULL;
    }
    return path;
}

bool sp_file_rename_over(const char *from, const char *to, sp_error *err)
{
    return sp_disk_rename(from, to) || sp_fail(err, SP_ERR_IO, "%s: cannot move it: %s", from, strerror(errno));
}

bool sp_file_rename(const char *from, const char *to, sp_error *err)
{
    return sp_disk_own_kind(to) != SP_FILE_MISSING ? sp_fail(err, SP_ERR_CONFLICT, "%s: it exists already", to)
                                                   : sp_file_rename_over(from, to, err);
}

void sp_file_remove_tree(const char *path)
{
    sp_names names = {0};
    if (sp_disk_own_kind(path) == SP_FILE_FOLDER) {
        sp_folder_list(path, &names, NULL);
    }
    SP_EACH (char *, name, &names) {
        char *child = sp_path_join(path, *name);
        sp_file_remove_tree(child);
        free(child);
    }
    sp_names_deinit(&names);
    sp_disk_remove(path);
}

bool sp_file_write_under(const char *root, const char *name, const void *bytes, size_t size, sp_error *err)
{
    char *path = sp_path_join(root, name);
    char *folder = sp_path_parent(path);
    bool ok = sp_folder_create(folder, err) && sp_file_write(path, bytes, size, err);
    free(folder);
    free(path);
    return ok;
}

bool sp_file_is_inside(const char *path, const char *folder)
{
    char *real_path = sp_file_real_path(path);
    char *real_folder = sp_file_real_path(folder);
    char *prefix = real_folder ? sp_path_join(real_folder, "") : NULL;
    bool inside =
        real_path && prefix && (strcmp(real_path, real_folder) == 0 || strncmp(real_path, prefix, strlen(prefix)) == 0);
    free(prefix);
    free(real_folder);
    free(real_path);
    return inside;
}
