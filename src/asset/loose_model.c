#include "asset/loose_model.h"

#include "core/file.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/path.h"
#include "formats/models/source.h"
#include "formats/renderware/archive.h"

char *sp_loose_path(const char *path)
{
    size_t length = sp_packed_outer_length(path);
    length = length > 0 ? length : strlen(path);
    char *outer = sp_format("%.*s", (int)length, path);
    char *whole = sp_file_kind_of(outer) == SP_FILE_MISSING ? NULL : sp_file_path_of_name(outer);
    char *inside = whole ? sp_format("%s%s", whole + strlen(SP_LOOSE_ROOT), path + length) : NULL;
    free(whole);
    free(outer);
    return inside;
}

/// Loading names the model by its whole path, and the user knows it by the one that they typed.
static void respell_error(const char *inside, const char *typed, sp_error *err)
{
    const char *start = err->message + (err->message[0] == '/');
    if (strncmp(start, inside, strlen(inside)) == 0) {
        start += strlen(inside);
        memmove(err->message, start, strlen(start) + 1);
        sp_error_prefix(err, "%s", typed);
    }
}

static bool load(sp_loose_model *loose, const char *path, bool dresses, sp_error *err)
{
    *loose = (sp_loose_model){.path = sp_builtin_name(path) ? sp_strdup(path) : sp_loose_path(path)};
    if (!loose->path) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: there is no such file", path);
    }
    bool ok = dresses ? sp_load_model(SP_LOOSE_ROOT, loose->path, NULL, &loose->model, &loose->record, err)
                      : sp_load_model_undressed(SP_LOOSE_ROOT, loose->path, &loose->model, &loose->record, err);
    if (!ok && err) {
        respell_error(loose->path, path, err);
    }
    if (!sp_is_empty(loose->model.flaws)) {
        sp_log_warn("ASSET", "%s: %s", path, loose->model.flaws);
    }
    return ok;
}

bool sp_loose_model_load(sp_loose_model *loose, const char *path, sp_error *err)
{
    return load(loose, path, true, err);
}

bool sp_loose_model_load_undressed(sp_loose_model *loose, const char *path, sp_error *err)
{
    return load(loose, path, false, err);
}

void sp_loose_model_deinit(sp_loose_model *loose)
{
    free(loose->path);
    sp_model_deinit(&loose->model);
    sp_load_record_deinit(&loose->record);
}

bool sp_loose_model_read_texture(const sp_loose_model *loose, const sp_texture *texture, sp_text *file, sp_error *err)
{
    if (texture->bytes.count > 0) {
        sp_text_append_bytes(file, texture->bytes.items, texture->bytes.count);
        return true;
    }
    char *inside = sp_texture_path(loose->path, texture);
    char *whole = sp_path_join(SP_LOOSE_ROOT, inside);
    bool ok = sp_packed_read(whole, SP_MAX_MODEL_FILE_SIZE, file, err);
    free(whole);
    free(inside);
    return ok;
}
