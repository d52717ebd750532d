// sprawl-importer ROOT PATH: takes a model's file on its standard input, and replies as formats/models/cooked.h says.
#include "core/disk.h"
#include "core/host.h"
#include "core/isolate.h"
#include "formats/models/importer/assimp.h"
#include "formats/models/own_readers.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    sp_host_start(&argc, &argv);
    sp_text file = {0};
    FILE *output = sp_isolated_begin(SP_MAX_IMPORT_SECONDS, &file);
    if (argc != 3 || !output) {
        return EXIT_FAILURE;
    }
    sp_model_source source = {.root = sp_path_from_system(argv[1]),
                              .path = sp_path_from_system(argv[2]),
                              .bytes = file.chars,
                              .size = file.length};
    sp_text cooked = {0};
    sp_error outcome = {0};
    sp_model_reader_fn *own_reader = sp_own_reader_for(source.path);
    if (sp_model_cook(&source, own_reader ? own_reader : sp_assimp_read, &cooked, &outcome)) {
        outcome = (sp_error){0};
    }
    sp_make_printable(outcome.message);
    sp_text reply = {0};
    sp_import_reply_write(&source, &outcome, &cooked, &reply);
    bool sent = fwrite(reply.chars, 1, reply.length, output) == reply.length && fflush(output) == 0;
    // The engine is waiting, and the system frees everything sooner than we could.
    _Exit(sent ? EXIT_SUCCESS : EXIT_FAILURE);
}
