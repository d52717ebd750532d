// A script may name any of a project's files, so all are shipped but those that no game reads.
#include "app/export/export.h"

#include "app/export/record.h"
#include "core/bulk.h"
#include "core/encoding.h"
#include "core/log.h"
#include "core/path.h"
#include "script/native_build.h"

#include <string.h>

typedef struct copier {
    const char *root, *target, *copy;
    sp_names open_folders; ///< Their real paths, since a link may lead back up.
    sp_error *err;
} copier;

static bool is_left_out(const char *path)
{
    const char *name = sp_path_name(path);
    bool is_c = sp_path_has_extension(name, ".c") || sp_path_has_extension(name, ".h");
    return path[0] == '.' || strncmp(name, ".git", 4) == 0 || strcmp(path, "saves") == 0 ||
           strcmp(path, "types") == 0 || (is_c && strncmp(path, "scripts/", strlen("scripts/")) == 0);
}

static bool copy_entry(copier *c, const char *path);

static bool copy_folder(copier *c, const char *path, const char *from)
{
    char *real = sp_file_real_path(from);
    bool is_open = !real;
    SP_EACH (char *, open, &c->open_folders) {
        is_open = is_open || strcmp(*open, real) == 0;
    }
    if (is_open) {
        sp_log_warn("EXPORT", "%s is left out, since it is a link to a folder that holds it", path);
        free(real);
        return true;
    }
    sp_array_push(&c->open_folders, real);
    sp_names names = {0};
    bool ok = sp_folder_list(from, &names, c->err);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *child = sp_path_join(path, names.items[i]);
        ok = is_left_out(child) || copy_entry(c, child);
        free(child);
    }
    sp_names_deinit(&names);
    free(c->open_folders.items[--c->open_folders.count]);
    return ok;
}

static bool copy_entry(copier *c, const char *path)
{
    char *from = sp_path_join(c->root, path);
    char *to = sp_path_join(c->copy, path);
    sp_file_kind kind = sp_file_kind_of(from);
    bool ok = true;
    if (sp_utf8_valid_length(path, strlen(path)) != strlen(path)) {
        sp_log_warn("EXPORT", "%s is left out, since its name is not UTF-8", path);
    } else if (kind == SP_FILE_REGULAR) {
        ok = sp_bulk_copy(from, to, c->err);
    } else if (kind != SP_FILE_FOLDER) {
        sp_log_warn("EXPORT", "%s is left out, since it is neither a file nor a folder", path);
    } else if (!sp_file_is_inside(from, c->target) && !sp_is_export(from)) {
        ok = copy_folder(c, path, from);
    }
    free(to);
    free(from);
    return ok;
}

static bool add_built_scripts(const char *root, const char *copy, sp_error *err)
{
    char *library = NULL;
    char *to = sp_path_join(copy, SP_EXPORTED_SCRIPTS);
    bool ok = sp_native_build(root, &library, err);
    if (ok && library) {
        sp_file_remove_tree(to);
        ok = sp_bulk_copy(library, to, err);
    }
    free(to);
    free(library);
    return ok;
}

bool sp_export_project(const char *root, const char *target, const char *copy, sp_error *err)
{
    sp_log_info("EXPORT", "copying the project");
    copier c = {root, target, copy, .err = err};
    bool ok = copy_folder(&c, "", root) && add_built_scripts(root, copy, err);
    sp_names_deinit(&c.open_folders);
    return ok;
}
