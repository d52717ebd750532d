#include "edit/mentions.h"

#include "asset/load.h"
#include "core/path.h"
#include "edit/amend_files.h"
#include "edit/commands/commands.h"
#include "formats/models/formats.h"
#include "formats/models/source.h"
#include "formats/renderware/archive.h"

#include <string.h>

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

static bool file_holds(sp_edit *edit, const char *file, const char *words)
{
    sp_text bytes = {0};
    sp_file_read(sp_edit_whole_path(edit, file), SP_MAX_MODEL_FILE_SIZE, &bytes, NULL);
    bool holds = false;
    for (size_t at = 0; !holds && at < bytes.length; at += strlen(bytes.chars + at) + 1) {
        holds = strstr(bytes.chars + at, words) != NULL;
    }
    sp_text_deinit(&bytes);
    return holds;
}

void sp_list_referring_scripts(sp_edit *edit, const char *path, sp_names *files)
{
    char *words = sp_format("%s%s", path, sp_edit_file_kind(edit, path) == SP_FILE_FOLDER ? "/" : "");
    sp_names all = {0};
    sp_project_list_files(edit->document->project->root, "", ".lua", &all);
    SP_EACH (char *const, file, &all) {
        if (file_holds(edit, *file, words)) {
            sp_array_push(files, sp_strdup(*file));
        }
    }
    sp_names_deinit(&all);
    free(words);
}

void sp_list_scripts_quoting(sp_edit *edit, const char *name, sp_names *files)
{
    char *quoted[] = {sp_format("\"%s\"", name), sp_format("'%s'", name)};
    sp_names all = {0};
    if (edit->document->project_path) {
        sp_project_list_files(edit->document->project->root, "", ".lua", &all);
    }
    SP_EACH (char *const, file, &all) {
        if (file_holds(edit, *file, quoted[0]) || file_holds(edit, *file, quoted[1])) {
            sp_array_push(files, sp_strdup(*file));
        }
    }
    sp_names_deinit(&all);
    free(quoted[0]);
    free(quoted[1]);
}

/// Cuts a path that leads into an archive down to the archive's own.
static char *cut_to_disk(const char *root, char *path)
{
    char *whole = sp_path_join(root, path);
    size_t outer = sp_packed_outer_length(whole);
    if (outer > 0) {
        path[strlen(path) - strlen(whole + outer)] = '\0';
    }
    free(whole);
    return path;
}

void sp_list_model_needs(const char *root, const char *model, sp_names *files)
{
    sp_model loaded = {0};
    sp_load_record record = {0};
    sp_error unwanted;
    sp_load_model(root, model, NULL, &loaded, &record, &unwanted);
    SP_EACH (const sp_input_file, file, &record.files) {
        if (file->role == SP_ROLE_SIDE_FILE && file->version != 0) {
            sp_array_push(files, sp_strdup(file->path));
        }
    }
    SP_EACH (const sp_texture, texture, &loaded.textures) {
        if (texture->bytes.count == 0) {
            sp_array_push(files, cut_to_disk(root, sp_texture_path(model, texture)));
        }
    }
    sp_load_record_deinit(&record);
    sp_model_deinit(&loaded);
}

void sp_list_referring_models(sp_edit *edit, const char *path, sp_names *files)
{
    // Loading every model would be slow. One that needs the file spells at least the start of its name, which no
    // format escapes; but an OBJ leaves that to its materials, and a DFF names no dictionary.
    const char *name = sp_path_name(path);
    const char *start = sp_arena_strndup(edit->arena, name, strspn(name, PLAIN_CHARACTERS));
    const char *root = edit->document->project->root;
    sp_names all = {0};
    if (!sp_path_is_model(path) && !sp_path_is_json(path)) {
        sp_project_list_files(root, "", "", &all);
    }
    SP_EACH (char *const, model, &all) {
        sp_names needs = {0};
        bool is_silent = sp_path_has_extension(*model, ".obj") ||
                         (sp_path_has_extension(*model, ".dff") && sp_path_is_archive(path));
        if (sp_path_is_model(*model) && !sp_path_below(*model, path) &&
            (is_silent || file_holds(edit, *model, start))) {
            sp_list_model_needs(root, *model, &needs);
        }
        bool refers = false;
        SP_EACH (char *const, need, &needs) {
            refers = refers || sp_path_below(*need, path);
        }
        if (refers) {
            sp_array_push(files, sp_strdup(*model));
        }
        sp_names_deinit(&needs);
    }
    sp_names_deinit(&all);
}
