#include "formats/models/import.h"

#include "core/isolate.h"
#include "formats/models/cooked.h"
#include "formats/models/own_readers.h"

#include <string.h>

// Made by cmake/importer.cmake.
extern const char sp_importer_program[];
extern const uint64_t sp_importer_program_size;
extern const char sp_importer_checksum[];

sp_digest sp_importer_version(void)
{
    return sp_digest_of(sp_importer_checksum, strlen(sp_importer_checksum));
}

static bool take_reply(const sp_text *reply, sp_model_source *source, sp_text *cooked, bool *is_final, sp_error *err)
{
    sp_error outcome = {0};
    if (!sp_import_reply_read(reply, source, &outcome, cooked)) {
        return sp_fail(err, SP_ERR_SYNTAX, "the importer crashed; the file may be damaged");
    }
    *is_final = outcome.status != SP_OK && outcome.status != SP_ERR_IO && outcome.status != SP_ERR_NOT_FOUND;
    return outcome.status == SP_OK || sp_fail(err, outcome.status, "%s", outcome.message);
}

bool sp_model_import(sp_model_source *source, sp_text *cooked, bool *is_final, sp_error *err)
{
    bool is_our_own = !source->root;
    if (is_our_own) {
        return sp_model_cook(source, sp_own_reader_for(source->path), cooked, err);
    }
    sp_isolated importer = {
        .program = sp_importer_program,
        .program_size = sp_importer_program_size,
        .arguments = (const char *const[]){"sprawl-importer", source->root, source->path, NULL},
        .input = source->bytes,
        .input_size = source->size,
        .max_seconds = SP_MAX_IMPORT_SECONDS,
        .max_memory = (size_t)SP_MAX_IMPORT_MEBIBYTES << 20,
        .cancelled = source->cancelled,
    };
    sp_text reply = {0};
    sp_error failure;
    bool ok = false;
    if (sp_isolated_run(&importer, &reply, &failure)) {
        ok = take_reply(&reply, source, cooked, is_final, err);
    } else if (failure.status == SP_ERR_UNSUPPORTED && sp_own_reader_for(source->path)) {
        // A game that ships only these formats runs where Assimp is not installed.
        ok = sp_model_cook(source, sp_own_reader_for(source->path), cooked, err);
    } else {
        sp_error_set(err, failure.status, "the importer %s%s", failure.message,
                     failure.status == SP_ERR_SYNTAX ? "; the file may be damaged" : "");
    }
    sp_text_deinit(&reply);
    return ok;
}
