#include "app/command.h"

#include "app/features.h"
#include "core/file.h"
#include "core/path.h"
#include "project/project.h"
#include "project/references.h"
#include "scene/scene_file.h"

#include <stdio.h>
#include <string.h>

typedef struct checker {
    const sp_project *project;
    sp_registry registry;
    sp_assets *assets;
    sp_problems *problems;
} checker;

static void check_scene(checker *c, const char *path)
{
    sp_world *world = sp_scene_load(&c->registry, path, c->problems, NULL);
    if (world) {
        sp_check_references(world, path, c->project->root, c->assets, c->problems);
        sp_world_destroy(world);
    }
}

static void check_other_scenes(checker *c)
{
    sp_names scenes = {0};
    sp_folder_find(c->project->root, "scenes", ".json", &scenes);
    SP_EACH (char *, name, &scenes) {
        if (strcmp(*name, c->project->manifest.main_scene) != 0) {
            char *path = sp_path_join(c->project->root, *name);
            check_scene(c, path);
            free(path);
        }
    }
    sp_names_deinit(&scenes);
}

static void check_project(const sp_project *project, sp_problems *problems)
{
    checker c = {.project = project, .problems = problems};
    c.assets = sp_assets_create(project->root, &project->config.defaults.primitives);
    sp_features_register(&c.registry);
    check_scene(&c, project->scene_path);
    if (project->is_whole) {
        check_other_scenes(&c);
    }
    sp_registry_deinit(&c.registry);
    sp_assets_destroy(c.assets);
}

/// Problems go where a compiler's would; the summary is the result.
static void print_report(const char *path, const sp_problems *problems)
{
    SP_EACH (const sp_problem, problem, &problems->listed) {
        fprintf(stderr, "%s: %s\n", problem->is_error ? "error" : "warning", problem->message);
    }
    size_t errors = problems->error_count;
    size_t warnings = problems->warning_count;
    if (errors + warnings > problems->listed.count) {
        fprintf(stderr, "... and %zu more\n", errors + warnings - problems->listed.count);
    }
    printf("%s: %zu error%s, %zu warning%s\n", path, errors, errors == 1 ? "" : "s", warnings,
           warnings == 1 ? "" : "s");
}

static sp_exit run(const sp_arguments *arguments)
{
    sp_problems problems = {0};
    sp_error err;
    sp_project *project = sp_project_open(arguments->operands[0], &problems, &err);
    if (project) {
        check_project(project, &problems);
    } else {
        sp_problems_error(&problems, "%s", err.message);
    }
    print_report(arguments->operands[0], &problems);
    sp_exit status = problems.error_count > 0 ? SP_EXIT_FAILED : SP_EXIT_DONE;
    sp_problems_deinit(&problems);
    sp_project_close(project);
    return status;
}

const sp_command sp_check_command = {
    .name = "check",
    .summary = "Reports bad fields, missing assets and broken references.",
    .details = "PATH is a project's folder, whose every scene is checked, or one scene file.\n"
               "A name that the engine does not know is a warning; the status is 1 only if there are errors.",
    .operands = {"PATH"},
    .run = run,
};
