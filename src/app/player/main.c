// The program of an exported game: `sprawl play` for the project beside it, and none of the tools.
#include "app/commands/play.h"
#include "app/export/record.h"
#include "app/player/log_file.h"
#include "app/program.h"
#include "asset/cache.h"
#include "core/host.h"
#include "core/path.h"
#include "core/process.h"
#include "project/preferences.h"

#include <stdio.h>
#include <string.h>

static struct {
    sp_export_record record;
    char *project, *cooked;
    char *saves, *log, *crashes; ///< In the user's data folder; NULL if there is none.
} game;

static sp_exit play(const sp_arguments *given)
{
    sp_arguments arguments = *given;
    arguments.operands[0] = game.project;
    sp_log_file *log = sp_log_file_open(game.log);
    sp_cache_use_shipped(game.cooked);
    sp_exit status = sp_play(&arguments, &(sp_exported_game){game.record.name, game.saves});
    sp_log_file_close(log);
    return status;
}

static sp_exit run(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("%s, made with Sprawl %s\n", game.record.name, sp_version());
        return SP_EXIT_DONE;
    }
    sp_command command = {
        .name = argc > 0 ? argv[0] : game.record.name,
        .summary = "Runs the game.",
        .options = sp_play_command.options,
        .run = play,
        .is_program = true,
    };
    return sp_command_run(&command, argc > 0 ? argc - 1 : 0, argv + 1);
}

/// Beside the settings, which go by the game's name.
static void find_user_files(void)
{
    char *settings = sp_preferences_path(&(sp_project){.root = game.project, .manifest.name = game.record.name});
    if (settings) {
        char *folder = sp_path_parent(settings);
        game.saves = sp_path_join(folder, "saves");
        game.log = sp_path_join(folder, "log.txt");
        game.crashes = sp_path_join(folder, "crashes");
        free(folder);
    }
    free(settings);
}

int main(int argc, char **argv)
{
    sp_host_start(&argc, &argv);
    char *own = sp_process_own_path();
    char *folder = sp_path_parent(own);
    game.project = sp_path_join(folder, SP_EXPORT_PROJECT);
    game.cooked = sp_path_join(folder, SP_EXPORT_COOKED);
    sp_error err;
    bool ok = sp_export_record_load(folder, &game.record, &err);
    free(folder);
    free(own);
    if (!ok) {
        sp_error_prefix(&err, "the game's files must lie beside its program: ");
        return (int)sp_command_fail(&err);
    }
    find_user_files();
    return sp_program_run(game.record.name, game.crashes, run, argc, argv);
}
