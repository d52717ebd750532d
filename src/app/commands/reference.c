#include "app/command.h"

#include "app/game.h"
#include "app/reference/reference.h"
#include "app/reference/shell.h"
#include "script/systems.h"

#include <stdio.h>

static const struct page {
    const char *name;
    void (*write)(const sp_registry *registry, sp_text *text);
} pages[] = {
    {"components", sp_reference_components},   {"lua", sp_reference_lua},
    {"commands", sp_reference_commands},       {"schema", sp_reference_schema},
    {"definitions", sp_reference_definitions},
};

static sp_exit print_page(const struct page *page, const char *path)
{
    sp_game_desc desc = SP_GAME_DESC_INIT;
    desc.path = path;
    desc.threads = 1;
    sp_error err;
    sp_game *game = sp_game_open(&desc, NULL, &err);
    if (!game) {
        return sp_command_fail(&err);
    }
    game->is_checking = true;
    bool ok = sp_game_load(game, game->project->scene_path, NULL, NULL, &err);
    sp_exit status = ok ? SP_EXIT_DONE : sp_command_fail(&err);
    if (ok && sp_scripts_first_error(game->scripts)) {
        status = SP_EXIT_FAILED; // It has been logged, and the page would lack that script's components.
    } else if (ok) {
        sp_text text = {0};
        page->write(&game->registry, &text);
        if (page->write == sp_reference_components) {
            sp_systems_describe(game->scripts, &text);
        }
        fputs(text.chars, stdout);
        sp_text_deinit(&text);
    }
    sp_game_destroy(game);
    return status;
}

static sp_exit run(const sp_arguments *arguments)
{
    for (size_t i = 0; i < SP_COUNT(pages); i++) {
        if (sp_same_name(arguments->operands[0], pages[i].name)) {
            return print_page(&pages[i], arguments->operands[1]);
        }
    }
    bool is_man = sp_same_name(arguments->operands[0], "man");
    if (is_man || sp_same_name(arguments->operands[0], "bash")) {
        sp_text text = {0};
        (is_man ? sp_reference_man : sp_reference_bash)(&text);
        fputs(text.chars, stdout);
        sp_text_deinit(&text);
        return SP_EXIT_DONE;
    }
    fprintf(stderr, "sprawl reference: KIND must be components, lua, commands, schema, definitions, man or bash\n");
    return SP_EXIT_USAGE;
}

const sp_command sp_reference_command = {
    .name = "reference",
    .summary = "Prints a description of every component, function or command.",
    .details = "KIND is components, lua or commands (Markdown), schema (JSON Schema for scenes),\n"
               "definitions (for LuaLS), man (the manual page) or bash (completion).\n"
               "With PATH, the project's own Lua components and systems are described too.",
    .operands = {"KIND", "[PATH]"},
    .run = run,
};
