#include "app/outputs.h"

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"

static bool check_place(const char *path, sp_error *err)
{
    char *folder = sp_path_parent(path);
    bool has_folder = sp_file_kind_of(folder) == SP_FILE_FOLDER;
    free(folder);
    if (!has_folder) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: cannot write: its folder does not exist", path);
    }
    return sp_file_kind_of(path) != SP_FILE_FOLDER || sp_fail(err, SP_ERR_IO, "%s: cannot write: it is a folder", path);
}

static bool is_among(const char *path, const char *const *others, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (others[i] && sp_file_is_same(path, others[i])) {
            return true;
        }
    }
    return false;
}

bool sp_outputs_check(const char *const *outputs, size_t output_count, const char *const *inputs, size_t input_count,
                      sp_error *err)
{
    for (size_t i = 0; i < output_count; i++) {
        const char *path = outputs[i];
        if (!path || sp_file_is_stream(path)) {
            continue;
        }
        if (!check_place(path, err)) {
            return false;
        }
        if (is_among(path, inputs, input_count) || is_among(path, outputs, i)) {
            return sp_fail(err, SP_ERR_CONFLICT, "%s: will not overwrite it, since this run uses it for something else",
                           path);
        }
    }
    return true;
}
