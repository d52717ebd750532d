#include "core/posix/output.h"

#include "core/memory.h"
#include "core/path.h"
#include "core/process.h"

#include <string.h>

enum {
    LONGEST_OUTPUT = 16 << 20,
};

bool sp_output_lines(const char *const *arguments, sp_names *lines, sp_error *err)
{
    char *folder = sp_folder_create_temporary(err);
    if (!folder) {
        return false;
    }
    char *path = sp_path_join(folder, "output");
    sp_text text = {0};
    bool ok = sp_process_run_into(arguments, path, &(sp_process_result){0}, err) &&
              sp_file_read(path, LONGEST_OUTPUT, &text, err);
    for (const char *at = sp_or_empty(text.chars); *(at += strspn(at, "\n")); at += strcspn(at, "\n")) {
        sp_array_push(lines, sp_format("%.*s", (int)strcspn(at, "\n"), at));
    }
    sp_text_deinit(&text);
    sp_file_remove_tree(folder);
    free(path);
    free(folder);
    return ok;
}
