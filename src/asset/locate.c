#include "asset/locate.h"

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"
#include "formats/renderware/archive.h"

#include <string.h>

/// Rewrites `name` as the folder spells it. Letter case does not change a name's length.
static bool respell_name(const char *folder, char *name)
{
    sp_names names = {0};
    sp_folder_list(folder, &names, NULL);
    const char *match = NULL;
    for (size_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], name) == 0 || (!match && sp_same_name(names.items[i], name))) {
            match = names.items[i];
        }
    }
    if (match) {
        memcpy(name, match, strlen(name) + 1);
    }
    sp_names_deinit(&names);
    return match != NULL;
}

/// Rewrites each part of `path` as the disk spells it. False if some part is not there in any letter case.
static bool respell_path(const char *root, char *path)
{
    for (char *name = path;;) {
        char *slash = strchr(name, '/');
        if (slash) {
            *slash = '\0';
        }
        char *folder = sp_format("%s/%.*s", root, (int)(name - path), path);
        bool found = respell_name(folder, name);
        free(folder);
        if (!found || !slash) {
            return found;
        }
        *slash = '/';
        name = slash + 1;
    }
}

char *sp_asset_locate(const char *root, const char *path, sp_error *err)
{
    char *inside = sp_path_in_project(path);
    if (!inside) {
        sp_error_set(err, SP_ERR_RANGE, "%s: an asset must be inside the project", path);
        return NULL;
    }
    char *located = sp_path_join(root, inside);
    if (sp_file_kind_of(located) == SP_FILE_MISSING && sp_packed_outer_length(located) == 0) {
        if (respell_path(root, inside) && strcmp(inside, path) != 0) {
            sp_error_set(err, SP_ERR_NOT_FOUND, "%s: the letter case is wrong; the file is named %s", path, inside);
        } else {
            sp_error_set(err, SP_ERR_NOT_FOUND, "%s: the project has no such file", path);
        }
        free(located);
        located = NULL;
    }
    free(inside);
    return located;
}
