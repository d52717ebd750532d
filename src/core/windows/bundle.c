// Windows looks for a program's libraries beside it, and keeps no record of their licences.
#include "core/bundle.h"

#include "core/bulk.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/path.h"

const char sp_program_extension[] = ".exe";

bool sp_bundle_libraries(const char *program, const char *folder, const char *data, sp_names *originals, sp_error *err)
{
    (void)data;
    char *home = sp_path_parent(program);
    sp_names names = {0};
    bool ok = sp_folder_list(home, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        if (sp_path_has_extension(names.items[i], ".dll")) {
            char *copy = sp_path_join(folder, names.items[i]);
            sp_array_push(originals, sp_path_join(home, names.items[i]));
            ok = sp_bulk_copy(originals->items[originals->count - 1], copy, err);
            free(copy);
        }
    }
    sp_names_deinit(&names);
    free(home);
    return ok;
}

bool sp_bundle_licences(const sp_names *originals, const char *folder, sp_text *index, sp_error *err)
{
    (void)err;
    for (size_t i = 0; i < originals->count; i++) {
        sp_text_printf(index, "%s\n", sp_path_name(originals->items[i]));
        sp_log_warn("export", "add the licence of %s to %s", sp_path_name(originals->items[i]), folder);
    }
    return true;
}
