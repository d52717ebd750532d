// From a scene's file to a world.
#include "scene/scene_file.h"

#include "core/build_id.h"
#include "core/encoding.h"
#include "core/file.h"
#include "core/path.h"
#include "formats/storming/storming.h"
#include "reflect/json.h"
#include "scene/lsim/folder.h"
#include "scene/lsim/open.h"
#include "scene/scene_cache.h"

#include <string.h>

static void report(const sp_error *fault, sp_problems *problems, sp_error *err)
{
    sp_problems_error(problems, "%s", fault->message);
    if (err) {
        *err = *fault;
    }
}

static sp_world *parse(const sp_scene_source *source, sp_text *text, bool to_cache, sp_problems *problems,
                       sp_error *err)
{
    sp_arena arena = {0};
    sp_value root = SP_NIL;
    sp_world *world = NULL;
    sp_error fault;
    if (sp_text_to_utf8(text, &fault) && sp_json_parse(text->chars, text->length, &arena, &root, &fault) &&
        (!sp_path_has_extension(source->path, SP_STORMING_SCENE) ||
         sp_storming_scene_read(&root, &arena, &root, &fault))) {
        world = sp_scene_from_value_in(source->registry, &root, source->path, source->project, problems, err);
    } else {
        sp_error_in_file(&fault, source->path);
        report(&fault, problems, err);
    }
    if (world && to_cache) {
        sp_scene_cache_put(source, world, &root, problems);
    }
    sp_arena_deinit(&arena);
    return world;
}

/// It is never cached, since what it becomes depends on the files beside it.
static sp_world *load_lsim(const sp_registry *registry, const char *path, const char *project, sp_problems *problems,
                           sp_error *err)
{
    sp_arena arena = {0};
    sp_value root;
    sp_error fault;
    sp_world *world = NULL;
    if (sp_lsim_open(path, &arena, &root, &fault)) {
        world = sp_scene_from_value_in(registry, &root, path, project, problems, err);
    } else {
        report(&fault, problems, err);
    }
    sp_arena_deinit(&arena);
    return world;
}

static void pass_on(const sp_problems *found, sp_problems *problems)
{
    size_t errors = problems->error_count + found->error_count;
    size_t warnings = problems->warning_count + found->warning_count;
    SP_EACH (const sp_problem, problem, &found->listed) {
        (problem->is_error ? sp_problems_error : sp_problems_warn)(problems, "%s", problem->message);
    }
    problems->error_count = errors;
    problems->warning_count = warnings;
}

sp_world *sp_scene_load_in(const sp_registry *registry, const char *path, const char *project, sp_problems *problems,
                           sp_error *err)
{
    if (sp_path_is_lsim(path)) {
        return load_lsim(registry, path, project, problems, err);
    }
    sp_text text = {0};
    sp_error fault;
    if (!sp_file_read(path, SP_JSON_MAX_SIZE, &text, &fault)) {
        sp_text_deinit(&text);
        report(&fault, problems, err);
        return NULL;
    }
    sp_scene_source source = {.registry = registry, .path = path, .project = project};
    sp_problems found = {0};
    sp_world *world = NULL;
    bool uses_cache = text.length >= SP_SMALLEST_CACHED_SCENE && sp_build_id() != 0;
    if (uses_cache) {
        source.key = sp_scene_cache_key(&source, &text);
        world = sp_scene_cache_get(&source, &found);
    }
    world = world ? world : parse(&source, &text, uses_cache, &found, err);
    if (problems) {
        pass_on(&found, problems);
    }
    sp_problems_deinit(&found);
    sp_text_deinit(&text);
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
