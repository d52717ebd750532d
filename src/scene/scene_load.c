// From a scene's file to a world.
#include "scene/scene_file.h"

#include "core/file.h"
#include "core/path.h"
#include "reflect/json.h"

#include <string.h>

sp_world *sp_scene_load_in(const sp_registry *registry, const char *path, const char *project, sp_problems *problems,
                           sp_error *err)
{
    sp_arena arena = {0};
    sp_value root = SP_NIL;
    sp_world *world = NULL;
    sp_error fault;
    if (sp_json_load(path, &arena, &root, &fault)) {
        world = sp_scene_from_value_in(registry, &root, path, project, problems, err);
    } else {
        sp_problems_error(problems, "%s", fault.message);
        if (err) {
            *err = fault;
        }
    }
    sp_arena_deinit(&arena);
    return world;
}

/// The nearest folder above the file that has a project.json; NULL if there is none.
static char *find_project(const char *path)
{
    char *folder = sp_file_real_path(path);
    for (char *slash; folder && (slash = strrchr(folder, '/')) != NULL && slash != folder;) {
        *slash = '\0';
        char *manifest = sp_path_join(folder, "project.json");
        bool found = sp_file_kind_of(manifest) == SP_FILE_REGULAR;
        free(manifest);
        if (found) {
            return folder;
        }
    }
    free(folder);
    return NULL;
}

sp_world *sp_scene_load(const sp_registry *registry, const char *path, sp_problems *problems, sp_error *err)
{
    char *project = find_project(path);
    project = project ? project : sp_path_parent(path);
    sp_world *world = sp_scene_load_in(registry, path, project, problems, err);
    free(project);
    return world;
}
