#include "app/command.h"

#include "app/check_animation.h"
#include "app/check_shaders.h"
#include "app/check_weapons.h"
#include "app/game.h"
#include "core/file.h"
#include "core/path.h"
#include "formats/storming/storming.h"
#include "game/cutscene/cutscene.h"
#include "game/door/door.h"
#include "game/traffic/traffic.h"
#include "project/references.h"
#include "reflect/json.h"
#include "scene/interiors.h"
#include "scene/lsim/folder.h"
#include "scene/prefab.h"
#include "script/native_build.h"
#include "script/native_names.h"
#include "script/story.h"
#include "stream/cell_file.h"
#include "stream/stream.h"

#include <stdio.h>
#include <string.h>

typedef struct checker {
    sp_game *game;
    sp_assets *assets;
    sp_problems *problems;
    sp_names prefabs;     ///< Those that the scenes use.
    sp_problems repeated; ///< Each scene runs the scripts again, and their errors are reported only once.
} checker;

static void check_world(checker *c, sp_world *world, const char *path)
{
    const char *root = c->game->project->root;
    sp_check_references(world, path, root, c->assets, c->problems);
    sp_check_animation(world, path, c->problems);
    sp_check_pipelines(c->game, world, path, c->problems);
    sp_prefabs_list(world, &c->prefabs);
    sp_native_check_names(world, path, root, c->problems);
    sp_check_weapons(world, path, c->problems);
    sp_doors_check(world, path, c->problems);
    sp_cutscenes_check(world, path, c->problems);
    sp_scripts_check_triggers(c->game->scripts, world, path, c->problems);
    sp_traffic_check(world, path, c->problems);
}

static void check_worlds(checker *c, const char *path)
{
    sp_stream_check(c->game->exterior, c->problems);
    SP_EACH_WORLD (world, c->game->exterior) {
        const char *source = sp_interior_of(world)->source;
        check_world(c, world, source ? source : path);
    }
}

static void check_scene(checker *c, const char *path)
{
    sp_game_load(c->game, path, c->problems, &c->repeated, NULL);
    if (c->game->world) {
        check_worlds(c, path);
    }
}

/// Appends the paths that a scene's file gives for its interiors.
static void list_interior_files(const char *root, const char *scene, sp_names *files)
{
    char *path = sp_path_join(root, scene);
    sp_arena arena = {0};
    sp_value values = SP_NIL;
    const sp_value *list = sp_json_load(path, &arena, &values, NULL) ? sp_value_find(&values, SP_INTERIORS_KEY) : NULL;
    for (uint32_t i = 0; list && list->kind == SP_VALUE_LIST && i < list->count; i++) {
        const sp_value *given = sp_value_find(&list->items[i], "Path");
        char *file = given && given->kind == SP_VALUE_TEXT ? sp_path_in_project(given->text) : NULL;
        if (file) {
            sp_array_push(files, file);
        }
    }
    sp_arena_deinit(&arena);
    free(path);
}

static bool is_among(const char *name, const sp_names *names)
{
    SP_EACH (char *const, other, names) {
        if (strcmp(*other, name) == 0) {
            return true;
        }
    }
    return false;
}

/// An interior's file is checked with the scene that lists it, since its doors may lead there.
static void check_other_scenes(checker *c)
{
    const sp_project *project = c->game->project;
    sp_names scenes = {0};
    sp_folder_find(project->root, "scenes", ".json", &scenes);
    sp_folder_find(project->root, "scenes", SP_STORMING_SCENE, &scenes);
    sp_folder_find(project->root, "scenes", SP_LSIM_EXTENSION, &scenes);
    sp_names interiors = {0};
    for (size_t i = 0; scenes.count > 1 && i < scenes.count; i++) {
        list_interior_files(project->root, scenes.items[i], &interiors);
    }
    SP_EACH (char *, name, &scenes) {
        if (strcmp(*name, project->manifest.main_scene) != 0 && !is_among(*name, &interiors) &&
            !sp_cell_path_read(*name, &(sp_square){0})) {
            char *path = sp_path_join(project->root, *name);
            check_scene(c, path);
            free(path);
        }
    }
    sp_names_deinit(&interiors);
    sp_names_deinit(&scenes);
}

/// Each is checked as a scene, so that a fault is given with the prefab's own file and line.
static void check_prefabs(checker *c)
{
    for (size_t i = 0; i < c->prefabs.count; i++) {
        char *path = sp_path_join(c->game->project->root, c->prefabs.items[i]);
        if (sp_file_kind_of(path) == SP_FILE_REGULAR) {
            check_scene(c, path);
        }
        free(path);
    }
    sp_names_deinit(&c->prefabs);
}

/// Lua's top levels run in the scene that the game starts in, or in an empty world if that is broken.
/// C scripts are built, and never loaded.
static void check_main_scene_and_scripts(checker *c)
{
    const sp_project *project = c->game->project;
    sp_game_load(c->game, project->scene_path, c->problems, c->problems, NULL);
    if (c->game->world) {
        check_worlds(c, project->scene_path);
    } else {
        sp_game_load(c->game, NULL, NULL, c->problems, NULL);
    }
    if (!project->is_whole) {
        return;
    }
    sp_scripts_check_syntax(c->game->scripts);
    char *library = NULL;
    sp_error err;
    if (!sp_native_build(project->root, &library, &err)) {
        sp_problems_error(c->problems, "%s", err.message);
    }
    free(library);
}

static void check_game(sp_game *game, sp_problems *problems)
{
    checker c = {.game = game, .problems = problems};
    c.assets = sp_assets_create(game->project->root, &game->project->config.defaults.primitives);
    game->is_checking = true;
    check_main_scene_and_scripts(&c);
    if (game->project->is_whole) {
        check_other_scenes(&c);
    }
    check_prefabs(&c);
    sp_check_shaders(game, problems);
    sp_problems_deinit(&c.repeated);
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
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = arguments->operands[0];
    desc.threads = 1;
    sp_game *game = sp_game_open(&desc, &problems, &err);
    if (game) {
        check_game(game, &problems);
    } else {
        sp_problems_error(&problems, "%s", err.message);
    }
    print_report(arguments->operands[0], &problems);
    sp_exit status = problems.error_count > 0 ? SP_EXIT_FAILED : SP_EXIT_DONE;
    sp_problems_deinit(&problems);
    sp_game_destroy(game);
    return status;
}

const sp_command sp_check_command = {
    .name = "check",
    .summary = "Reports bad fields, missing assets, broken references and errors in scripts and shaders.",
    .details = "PATH is a project's folder, whose every scene is checked, or one scene file.\n"
               "A name that the engine does not know is a warning; the status is 1 only if there are errors.",
    .operands = {"PATH"},
    .run = run,
};
