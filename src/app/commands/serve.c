#include "app/command.h"

#include "app/edit_host.h"
#include "app/reference/reference.h"
#include "project/project.h"
#include "remote/server.h"

#include <string.h>

typedef struct serve_options {
    bool shows_guides;
    char *shared_memory;
    bool is_bgra;
    sp_quality quality;
} serve_options;

static const sp_field option_fields[] = {
    SP_FIELD(serve_options, shows_guides, "editor", .doc = "Draw a grid, the axes and a box round the selection."),
    SP_FIELD(serve_options, shared_memory, "shm", .unit = "NAME", .doc = "Draw frames into this shared memory."),
    SP_FIELD(serve_options, is_bgra, "bgra", .doc = "Write their pixels as B, G, R, A, and not as R, G, B, A."),
    SP_FIELD_AS(SP_KIND_ENUM, serve_options, quality, "quality", .names = sp_quality_names,
                .doc = "How good a 3D picture is."),
};

static const sp_type options_type = SP_TYPE(serve_options, "serve", option_fields, .doc = "");

static sp_exit serve(const char *path, const serve_options *options, bool is_for_storming)
{
    sp_host host = {.quality = options->quality};
    sp_edit_host table = sp_host_table(&host);
    sp_server_desc desc = {
        .host = &table,
        .path = path,
        .shared_memory = options->shared_memory,
        .is_bgra = options->is_bgra,
        .shows_guides = options->shows_guides,
        .is_for_storming = is_for_storming,
        .schema = sp_reference_object_schema,
    };
    sp_error err;
    bool ok = sp_serve(&desc, &err);
    sp_host_deinit(&host);
    return ok ? SP_EXIT_DONE : sp_command_fail(&err);
}

static sp_exit run(const sp_arguments *arguments)
{
    return serve(arguments->operands[0], arguments->options, false);
}

bool sp_is_storming_launch(int count, char **words)
{
    for (int i = 0; i < count && words[0][0] == '-'; i++) {
        if (strcmp(words[i], "--editor") == 0 || strcmp(words[i], "--shm") == 0) {
            return true;
        }
    }
    return false;
}

sp_exit sp_serve_storming(int count, char **words)
{
    serve_options options = {0};
    for (int i = 0; i < count; i++) {
        options.shows_guides |= strcmp(words[i], "--editor") == 0;
        options.is_bgra |= strcmp(words[i], "--bgra") == 0;
        if (strcmp(words[i], "--help") == 0 || (strcmp(words[i], "--shm") == 0 && i + 1 == count)) {
            return sp_command_run(&sp_serve_command, 1, &words[i]);
        }
        if (strcmp(words[i], "--shm") == 0) {
            options.shared_memory = words[++i];
        }
    }
    return serve(NULL, &options, true);
}

const sp_command sp_serve_command = {
    .name = "serve",
    .summary = "Lets another program edit and play a scene, by lines of JSON.",
    .details = "It reads commands from standard input until that ends, and answers on standard output. To begin:\n"
               "  echo '{\"type\": \"command\", \"action\": \"commands.list\"}' | sprawl serve\n"
               "'sprawl --editor' and 'sprawl --shm NAME' are the same for Storming's editor: they pass over\n"
               "unknown options, and run until SIGTERM.",
    .operands = {"[PATH]"},
    .options = &options_type,
    .run = run,
};
