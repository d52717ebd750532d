#include "formats/models/source.h"

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"
#include "formats/renderware/archive.h"

#include <string.h>

static bool is_file_in(const char *root, const char *path)
{
    char *whole = sp_path_join(root, path);
    bool is_file = sp_packed_exists(whole);
    free(whole);
    return is_file;
}

/// Rewrites each part as the disk spells it. Letter case does not change a name's length.
static void respell(const char *root, char *path)
{
    char *folder = sp_strdup(root);
    for (char *part = path; *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        char *name = sp_format("%.*s", (int)length, part);
        char *child = sp_folder_child(folder, name);
        memcpy(part, sp_path_name(child), length);
        part += length;
        free(name);
        free(folder);
        folder = child;
    }
    free(folder);
}

/// NULL if that is outside the project.
static char *path_beside(const char *model, const char *folder, const char *name)
{
    char *joined = sp_format("%s/../%s/%s", model, folder, name);
    char *path = sp_path_in_project(joined);
    free(joined);
    return path;
}

static char *find_beside(const char *root, const char *model, const char *folder, const char *name)
{
    char *path = path_beside(model, folder, name);
    if (!path || is_file_in(root, path)) {
        return path;
    }
    respell(root, path);
    if (is_file_in(root, path)) {
        return path;
    }
    free(path);
    return NULL;
}

static const char *last_part(const char *name)
{
    const char *last = sp_path_name(name);
    const char *backslash = strrchr(last, '\\');
    return backslash ? backslash + 1 : last;
}

/// The model's name, with `ending` in place of its extension.
static char *named_after(const char *path, const char *ending)
{
    const char *name = sp_path_name(path);
    const char *dot = strrchr(name, '.');
    return sp_format("%.*s%s", dot ? (int)(dot - name) : 0, name, ending);
}

char *sp_model_find_file(const char *root, const char *path, const char *name, bool *found)
{
    char *media = named_after(path, ".fbm");
    const char *folders[] = {".", "textures", media, "texture", "images", "materials", "../textures"};
    bool is_relative = name[0] != '/' && name[0] != '\\' && !strchr(name, ':');
    char *file = is_relative ? find_beside(root, path, ".", name) : NULL;
    for (size_t i = 0; !file && i < SP_COUNT(folders); i++) {
        file = find_beside(root, path, folders[i], last_part(name));
    }
    free(media);
    *found = file != NULL;
    if (!file && is_relative) {
        file = path_beside(path, ".", name);
    }
    if (!file) {
        file = path_beside(path, ".", last_part(name));
    }
    return file ? file : sp_strdup("");
}

static bool is_noted(const sp_model_source *source, const char *name)
{
    SP_EACH (const sp_side_file, file, &source->side_files) {
        if (strcmp(file->name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool sp_model_source_read(sp_model_source *source, const char *name, sp_text *contents, sp_error *err)
{
    int most = source->root ? SP_MAX_SIDE_FILES : 0;
    if (source->side_files.count >= (size_t)most) {
        return sp_fail(err, SP_ERR_LIMIT, "it needs more files than the limit of %d", most);
    }
    bool found = false;
    char *meant = name[0] == SP_OWN_NAME[0] ? named_after(source->path, name + 1) : sp_strdup(name);
    sp_side_file file = {.path = sp_model_find_file(source->root, source->path, meant, &found)};
    free(meant);
    char *whole = sp_path_join(source->root, file.path);
    file.version = found ? sp_packed_version(whole) : 0;
    bool ok = found ? sp_packed_read(whole, SP_MAX_MODEL_FILE_SIZE, contents, err)
                    : sp_fail(err, SP_ERR_NOT_FOUND,
                              "it needs the file %.200s, which is missing or outside the project", name);
    free(whole);
    if (ok) {
        file.digest = sp_digest_of(contents->chars, contents->length);
    }
    if (is_noted(source, name)) {
        free(file.path);
    } else {
        file.name = sp_strdup(name);
        sp_array_push(&source->side_files, file);
    }
    return ok;
}

void sp_model_source_forget_files(sp_model_source *source)
{
    SP_EACH (sp_side_file, file, &source->side_files) {
        free(file->name);
        free(file->path);
    }
    sp_array_deinit(&source->side_files);
}
