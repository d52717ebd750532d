#include "app/map_files.h"

#include "app/command.h"
#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"
#include "project/project.h"
#include "project/root.h"
#include "reflect/json.h"

#include <stdio.h>
#include <string.h>

sp_exit sp_map_print_info(const char *path)
{
    sp_arena arena = {0};
    sp_problems warnings = {0};
    sp_text text = {0};
    sp_value table;
    sp_error err;
    bool ok = sp_rw_map_describe(path, &arena, &table, &warnings, &err);
    sp_problems_log(&warnings, "ASSET");
    if (ok) {
        sp_json_append_file(&text, &table);
        fputs(text.chars, stdout);
    }
    sp_text_deinit(&text);
    sp_problems_deinit(&warnings);
    sp_arena_deinit(&arena);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

char *sp_map_copy_in(const sp_copy_request *request, sp_problems *warnings, sp_error *err)
{
    if (request->settings->count > 0) {
        sp_error_set(err, SP_ERR_UNSUPPORTED, "%s: only models have import settings", request->file);
        return NULL;
    }
    sp_rw_map_request map = {request->file, request->root,     request->folder,
                             NULL,          request->replaces, sp_command_show_progress};
    return sp_rw_map_import(&map, warnings, err);
}

static sp_exit write_scene(const char *from, const char *root, const char *scene)
{
    sp_problems warnings = {0};
    sp_error err;
    char *path = sp_rw_map_import(&(sp_rw_map_request){from, root, NULL, scene, true, sp_command_show_progress},
                                  &warnings, &err);
    sp_problems_log(&warnings, "ASSET");
    sp_exit status = path ? SP_EXIT_DONE : sp_command_fail(&err);
    sp_problems_deinit(&warnings);
    free(path);
    return status;
}

sp_exit sp_map_convert(const char *from, const char *to)
{
    sp_error err;
    if (!sp_path_has_extension(to, ".json") || sp_file_kind_of(to) == SP_FILE_FOLDER) {
        sp_error_set(&err, SP_ERR_UNSUPPORTED, "%s: a map can be written only as a .json scene", to);
        return sp_command_fail(&err);
    }
    char *folder = sp_path_parent(to);
    char *root = sp_project_root_for(folder);
    char *whole = sp_file_path_of_name(to);
    sp_error_set(&err, SP_ERR_NOT_FOUND, "%s: there is no such folder", folder);
    const char *inside = root && whole ? whole + strlen(root) : NULL;
    sp_exit status = inside ? write_scene(from, root, inside + strspn(inside, "/")) : sp_command_fail(&err);
    free(whole);
    free(root);
    free(folder);
    return status;
}

bool sp_map_is_playable(const char *path)
{
    if (!sp_folder_is_rw_game(path)) {
        return sp_path_is_rw_map(path);
    }
    char *manifest = sp_project_find_manifest(path);
    bool is_project = manifest != NULL;
    free(manifest);
    return !is_project;
}

sp_exit sp_map_run_on_scene(const sp_arguments *arguments, sp_exit (*run)(const sp_arguments *arguments))
{
    sp_error err;
    char *root = sp_folder_create_temporary(&err);
    if (!root) {
        return sp_command_fail(&err);
    }
    char *scene = sp_path_join(root, "map.json");
    sp_exit status = write_scene(arguments->operands[0], root, sp_path_name(scene));
    if (status == SP_EXIT_DONE) {
        sp_arguments on_scene = *arguments;
        on_scene.operands[0] = scene;
        status = run(&on_scene);
    }
    sp_file_remove_tree(root);
    free(scene);
    free(root);
    return status;
}
