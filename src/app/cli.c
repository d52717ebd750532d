// The `sprawl` command: picks the subcommand.
#include <sprawl/game.h>

#include "app/command.h"
#include "app/program.h"
#include "core/file.h"
#include "core/host.h"
#include "platform/window.h"

#include <stdio.h>
#include <string.h>

const sp_command *const sp_commands[] = {
    &sp_new_command,   &sp_edit_subcommand, &sp_add_command,       &sp_play_command,    &sp_test_command,
    &sp_check_command, &sp_info_command,    &sp_import_command,    &sp_convert_command, &sp_merge_command,
    &sp_serve_command, &sp_export_command,  &sp_reference_command, &sp_bench_command,   NULL,
};

static void print_overview(FILE *stream)
{
    fprintf(stream, "Usage: sprawl COMMAND [ARGUMENTS]\n\nCommands:\n");
    for (size_t i = 0; sp_commands[i]; i++) {
        fprintf(stream, "  %-10s %s\n", sp_commands[i]->name, sp_commands[i]->summary);
    }
    fprintf(stream, "\n'sprawl COMMAND --help' says more. To begin: sprawl new town && sprawl play town\n");
}

static sp_exit run_named(const char *name, int count, char **words)
{
    const char *similar = NULL;
    for (size_t i = 0; sp_commands[i]; i++) {
        if (strcmp(name, sp_commands[i]->name) == 0) {
            return sp_command_run(sp_commands[i], count, words);
        }
        similar = sp_is_misspelling(name, sp_commands[i]->name) ? sp_commands[i]->name : similar;
    }
    fprintf(stderr, "sprawl: there is no command \"%s\"", name);
    if (similar) {
        fprintf(stderr, "; did you mean %s?", similar);
    }
    fprintf(stderr, "\nTry 'sprawl --help'.\n");
    return SP_EXIT_USAGE;
}

static sp_exit run(int argc, char **argv)
{
    if (argc < 2 && sp_display_exists()) {
        return sp_command_run(&sp_edit_subcommand, 0, argv + argc);
    }
    if (argc < 2) {
        print_overview(stderr);
        return SP_EXIT_USAGE;
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2) {
        return run_named(argv[2], 1, (char *[]){(char *)"--help"});
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0) {
        print_overview(stdout);
        return SP_EXIT_DONE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("sprawl %s\n", sp_version());
        return SP_EXIT_DONE;
    }
    if (sp_is_storming_launch(argc - 1, argv + 1)) {
        return sp_serve_storming(argc - 1, argv + 1);
    }
    return run_named(argv[1], argc - 2, argv + 2);
}

int sp_main(int argc, char **argv)
{
    sp_host_start(&argc, &argv);
    char *reports = sp_user_path(SP_USER_DATA, "crashes");
    int status = sp_program_run("Sprawl", reports, run, argc, argv);
    free(reports);
    return status;
}
