// A draft is JSON: the file's path, what the disk held, and the text.
#include "editor/code/drafts.h"

#include "core/disk.h"
#include "core/file.h"
#include "core/hash.h"
#include "core/path.h"
#include "reflect/json.h"
#include "reflect/table.h"

#include <inttypes.h>
#include <stdio.h>

/// NULL if the user has no home.
static char *folder_of(const char *root)
{
    char *real = sp_file_real_path(sp_or_empty(root));
    char *name = sp_format("drafts/%016" PRIx64, sp_hash_text(sp_or_empty(real)));
    char *folder = sp_user_path(SP_USER_DATA, name);
    free(name);
    free(real);
    return folder;
}

void sp_draft_keep(const char *root, const sp_code_file *file, bool given_up)
{
    char *folder = folder_of(root);
    if (!folder) {
        return;
    }
    char *path = sp_format("%s/%016" PRIx64 ".json", folder, sp_hash_text(file->path));
    sp_error err;
    if (given_up || !sp_code_file_is_dirty(file)) {
        sp_disk_remove(path);
        sp_folder_remove_if_empty(folder);
    } else if (sp_folder_create(folder, &err)) {
        sp_arena arena = {0};
        sp_value draft = SP_TABLE(&arena, {"path", sp_value_text(file->path)}, {"saved", sp_value_text(file->saved)},
                                  {"text", sp_value_text(file->text.bytes.chars)});
        sp_json_save(path, &draft, &err);
        sp_arena_deinit(&arena);
    }
    free(path);
    free(folder);
}

static const char *text_in(const sp_value *draft, const char *key)
{
    const sp_value *value = sp_value_find(draft, key);
    return value && value->kind == SP_VALUE_TEXT ? value->text : NULL;
}

void sp_drafts_restore(const char *root, sp_code_files *files)
{
    char *folder = folder_of(root);
    sp_names names = {0};
    sp_arena arena = {0};
    if (folder) {
        sp_folder_list(folder, &names, NULL);
    }
    SP_EACH (char *const, name, &names) {
        char *path = sp_path_join(folder, *name);
        sp_value draft;
        sp_error err;
        if (sp_path_has_extension(path, ".json") && sp_json_load(path, &arena, &draft, &err) &&
            text_in(&draft, "path") && text_in(&draft, "saved") && text_in(&draft, "text")) {
            sp_code_file *file = sp_code_file_create(text_in(&draft, "path"), text_in(&draft, "saved"));
            sp_code_replace_whole(&file->text, text_in(&draft, "text"));
            sp_code_file_watch(file, root);
            sp_array_push(files, file);
        }
        free(path);
    }
    sp_arena_deinit(&arena);
    sp_names_deinit(&names);
    free(folder);
}
