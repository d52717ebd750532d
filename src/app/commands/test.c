#include "app/command.h"

#include "app/loop.h"
#include "core/file.h"
#include "core/path.h"
#include "script/native.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

typedef struct test_options {
    char *only;
    int ticks;
    uint64_t seed;
} test_options;

static const sp_field option_fields[] = {
    SP_FIELD(test_options, only, "only", .unit = "TEXT", .doc = "Run only the files whose names hold TEXT."),
    SP_FIELD(test_options, ticks, "ticks",
             .doc = "Fail a test that takes more than N ticks; the default is ten minutes'.", SP_RANGE(1, INT_MAX / 2)),
    SP_FIELD_AS(SP_KIND_BITS, test_options, seed, "seed", .doc = "Start the game's random streams from N."),
};

static const test_options option_defaults = {.ticks = 600 * SP_TICKS_PER_SECOND};
static const sp_type options_type = SP_TYPE(test_options, "test", option_fields, .defaults = &option_defaults);

/// Only the top of tests/, so that its folders can hold modules that the tests share.
static bool list_tests(const char *path, const char *only, sp_names *tests, sp_error *err)
{
    if (sp_path_has_extension(path, ".lua")) {
        return sp_fail(err, SP_ERR_TYPE, "%s: PATH is the project; to run one test, add --only %s", path,
                       sp_path_name(path));
    }
    sp_project *project = sp_project_open(path, NULL, err);
    if (!project) {
        return false;
    }
    char *folder = sp_path_join(project->root, "tests");
    sp_names names = {0};
    sp_folder_list(folder, &names, NULL);
    SP_EACH (char *, name, &names) {
        if (sp_path_has_extension(*name, ".lua") && (*name)[0] != '.' && strstr(*name, sp_or_empty(only))) {
            sp_array_push(tests, sp_path_join(folder, *name));
        }
    }
    bool ok = tests->count > 0;
    if (!ok && only) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "%s: no test has \"%s\" in its name", folder, only);
    } else if (!ok) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "%s: there are no tests to run; 'sprawl add test NAME' starts one", folder);
    }
    sp_names_deinit(&names);
    free(folder);
    sp_project_close(project);
    return ok;
}

/// An error in any script fails the test, since the game under test has then stopped in part.
static bool run_test(const sp_game_desc *desc, const char *script, int tick_limit, int *ticks, sp_error *err)
{
    sp_game *game = sp_game_prepare(desc, (sp_screen_desc){0}, NULL, NULL, err);
    if (!game) {
        return false;
    }
    sp_saves_rehearse(game);
    sp_game_begin(game);
    sp_loop loop = {.game = game, .tick_limit = tick_limit, .script = script};
    bool ok = sp_loop_run(&loop, err);
    *ticks = loop.ticks;
    if (ok && sp_scripts_first_error(game->scripts)) {
        ok = sp_fail(err, SP_ERR_CONFLICT, "%s", sp_scripts_first_error(game->scripts));
    } else if (ok && !sp_native_all_found(game->world)) {
        ok = sp_fail(err, SP_ERR_NOT_FOUND, "a Script component names a C function that is not registered");
    } else if (ok && sp_scripts_main_state(game->scripts) != SP_SCRIPT_RETURNED) {
        ok = sp_fail(err, SP_ERR_LIMIT, "it had not returned after %d ticks", loop.ticks);
    }
    sp_game_destroy(game);
    return ok;
}

/// Messages name the pipeline's files from the project's folder, so the test's own file is named that way too.
static void print_failure(const char *script, const char *message)
{
    printf("FAIL tests/%s: ", sp_path_name(script));
    if (strncmp(message, script, strlen(script)) == 0) {
        printf("tests/%s", sp_path_name(script));
        message += strlen(script);
    }
    printf("%s\n", message);
}

static sp_exit run(const sp_arguments *arguments)
{
    const test_options *options = arguments->options;
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = arguments->operands[0];
    desc.has_seed = sp_option_given(arguments, &options_type, "seed");
    desc.seed = options->seed;
    sp_names tests = {0};
    sp_error err;
    if (!list_tests(desc.path, options->only, &tests, &err)) {
        return sp_command_fail(&err);
    }
    size_t failed = 0;
    SP_EACH (char *, script, &tests) {
        int ticks = 0;
        if (run_test(&desc, *script, options->ticks, &ticks, &err)) {
            printf("PASS tests/%s (%d ticks)\n", sp_path_name(*script), ticks);
        } else {
            print_failure(*script, err.message);
            failed++;
        }
        fflush(stdout);
    }
    printf("%zu passed, %zu failed\n", tests.count - failed, failed);
    sp_names_deinit(&tests);
    return failed == 0 ? SP_EXIT_DONE : SP_EXIT_FAILED;
}

const sp_command sp_test_command = {
    .name = "test",
    .summary = "Runs a project's tests/*.lua, with no window.",
    .details = "Each file gets a fresh game, and passes if it returns and no script has raised an error.",
    .operands = {"PATH"},
    .options = &options_type,
    .run = run,
};
