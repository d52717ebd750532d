#include "project/storming_project.h"

#include "core/file.h"
#include "core/path.h"
#include "formats/storming/storming.h"
#include "project/project.h"
#include "reflect/json.h"
#include "reflect/set.h"

char *sp_storming_project_find(const char *folder)
{
    sp_names names = {0};
    sp_folder_list(folder, &names, NULL);
    char *path = NULL;
    for (size_t i = 0; !path && i < names.count; i++) {
        if (names.items[i][0] != '.' && sp_path_has_extension(names.items[i], SP_STORMING_PROJECT)) {
            path = sp_path_join(folder, names.items[i]);
        }
        if (path && sp_file_kind_of(path) != SP_FILE_REGULAR) {
            free(path);
            path = NULL;
        }
    }
    sp_names_deinit(&names);
    return path;
}

static bool check_manifest(const sp_value *values, const char *path, sp_error *err)
{
    sp_manifest manifest;
    sp_object_init(&sp_manifest_type, &manifest, NULL);
    bool ok = sp_object_set(&sp_manifest_type, &manifest, values, NULL, &(sp_unknown_keys){0}, err);
    sp_object_deinit(&sp_manifest_type, &manifest);
    return ok || sp_error_in_file(err, path);
}

bool sp_storming_project_convert(const char *from, const char *to, sp_error *err)
{
    bool reads_theirs = sp_path_has_extension(from, SP_STORMING_PROJECT);
    bool writes_theirs = sp_path_has_extension(to, SP_STORMING_PROJECT);
    if (!(reads_theirs && writes_theirs) && !sp_same_name(sp_path_name(reads_theirs ? to : from), "project.json")) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "%s: a .storm converts only to and from a project.json",
                       reads_theirs ? to : from);
    }
    sp_arena arena = {0};
    sp_value file = SP_NIL;
    bool ok = sp_json_load(from, &arena, &file, err);
    sp_value manifest = reads_theirs ? sp_storming_project_read(&file, &arena) : file;
    ok = ok && check_manifest(&manifest, from, err);
    if (ok && reads_theirs != writes_theirs) {
        file = writes_theirs ? sp_storming_project_write(&manifest, &arena) : manifest;
    }
    ok = ok && sp_json_save(to, &file, err);
    sp_arena_deinit(&arena);
    return ok;
}
