#include "app/command.h"

#include "app/export/export.h"

#include <stdio.h>

static sp_exit check_and_export(const sp_project *project, const char *path, const char *folder)
{
    sp_error err;
    if (!sp_export_check_target(project, folder, &err)) {
        return sp_command_fail(&err);
    }
    if (sp_check_command.run(&(sp_arguments){.operands = {path}}) != SP_EXIT_DONE) {
        sp_error_set(&err, SP_ERR_SYNTAX, "nothing was exported, since the project has errors");
        return sp_command_fail(&err);
    }
    fflush(stdout);
    char *program = sp_export(project, folder, &err);
    if (!program) {
        return sp_command_fail(&err);
    }
    sp_make_printable(program);
    printf("%s\n", program);
    free(program);
    return SP_EXIT_DONE;
}

static sp_exit run(const sp_arguments *arguments)
{
    sp_error err;
    sp_project *project = sp_project_open(arguments->operands[0], NULL, &err);
    if (!project) {
        return sp_command_fail(&err);
    }
    sp_exit status = check_and_export(project, arguments->operands[0], arguments->operands[1]);
    sp_project_close(project);
    return status;
}

const sp_command sp_export_command = {
    .name = "export",
    .summary = "Makes a stand-alone game, which runs without Sprawl.",
    .details = "It checks the project first. DIR must be new, empty or an earlier export.\n"
               "The last line printed is the game's program, DIR/NAME, which takes the options of 'sprawl play'.",
    .operands = {"PROJECT", "DIR"},
    .run = run,
};
