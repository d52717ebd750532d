#include "asset/copy_in.h"

#include "asset/import_settings.h"
#include "asset/kinds.h"
#include "asset/loose_model.h"
#include "core/file.h"
#include "formats/images/image_file.h"
#include "formats/models/formats.h"
#include "formats/models/source.h"
#include "formats/renderware/archive.h"
#include "formats/sounds/sound.h"

#define MAX_COPIED_SIZE ((size_t)4 << 30)

typedef struct copier {
    const sp_copy_request *request;
    bool is_model;
    sp_names sources; ///< Whole paths, the asset's own first.
    sp_names targets; ///< Inside the project.
    sp_problems *warnings;
    sp_error *err;
} copier;

/// A texture comes with all of its dictionary. What is in an IMG is taken out of it.
static char *file_to_copy(const char *path_from_root)
{
    char *path = sp_path_join(SP_LOOSE_ROOT, path_from_root);
    char *parent = sp_path_parent(path);
    bool is_texture = sp_path_has_extension(parent, ".txd") && sp_packed_exists(parent);
    free(is_texture ? path : parent);
    return is_texture ? parent : path;
}

static void add_source(copier *c, const char *path_from_root)
{
    char *path = file_to_copy(path_from_root);
    SP_EACH (char *const, known, &c->sources) {
        if (strcmp(*known, path) == 0) {
            free(path);
            return;
        }
    }
    if (sp_packed_exists(path)) {
        sp_array_push(&c->sources, path);
        return;
    }
    sp_problems_warn(c->warnings, "%s: it needs %s, which is missing", c->request->file, sp_path_name(path));
    free(path);
}

static bool list_model_files(copier *c)
{
    sp_loose_model loose;
    bool ok = sp_loose_model_load(&loose, c->request->file, c->err);
    for (size_t i = 0; ok && i < loose.record.files.count; i++) {
        const sp_input_file *file = &loose.record.files.items[i];
        if (file->role == SP_ROLE_ASSET || (file->role == SP_ROLE_SIDE_FILE && file->version != 0)) {
            add_source(c, file->path);
        }
    }
    const char *missing = ok ? sp_load_record_missing_side_file(&loose.record) : NULL;
    if (missing) {
        add_source(c, missing);
    }
    SP_EACH (const sp_texture, texture, &loose.model.textures) {
        if (texture->bytes.count == 0) {
            char *path = sp_texture_path(loose.path, texture);
            add_source(c, path);
            free(path);
        }
    }
    sp_loose_model_deinit(&loose);
    return ok;
}

static bool other_file_loads(const char *file, sp_error *err)
{
    if (sp_path_is_sound(file)) {
        sp_sound *sound = sp_sound_load(file, err);
        bool loads = sound != NULL;
        sp_sound_release(sound);
        return loads;
    }
    if (sp_path_is_archive(file)) {
        sp_archive archive;
        bool opens = sp_archive_open(&archive, file, err);
        sp_archive_close(&archive);
        return opens;
    }
    sp_image image = {0};
    bool loads = sp_packed_load_image(file, &image, err);
    sp_image_deinit(&image);
    return loads;
}

static bool list_files(copier *c)
{
    const char *file = c->request->file;
    if (c->is_model) {
        return list_model_files(c);
    }
    if (!sp_path_is_image(file) && !sp_path_is_sound(file) && !sp_path_is_archive(file)) {
        return sp_fail(c->err, SP_ERR_UNSUPPORTED, "%s: this is not " SP_ASSET_FORMATS, file);
    }
    if (c->request->settings->count > 0) {
        return sp_fail(c->err, SP_ERR_UNSUPPORTED, "%s: only models have import settings", file);
    }
    char *path = other_file_loads(file, c->err) ? sp_loose_path(file) : NULL;
    if (!path) {
        return false;
    }
    sp_array_push(&c->sources, sp_path_join(SP_LOOSE_ROOT, path));
    char *directory = sp_path_has_extension(file, ".img") ? sp_img_directory_path(c->sources.items[0]) : NULL;
    if (directory) {
        sp_array_push(&c->sources, directory);
    }
    free(path);
    return true;
}

/// The length of the folder that holds them all, with its slash.
static size_t shared_length(const sp_names *paths)
{
    const char *first = paths->items[0];
    size_t length = (size_t)(sp_path_name(first) - first);
    SP_EACH (char *const, path, paths) {
        while (strncmp(*path, first, length) != 0 || first[length - 1] != '/') {
            length--;
        }
    }
    return length;
}

/// A TXD goes with the models, since a DFF looks for it beside itself.
const char *sp_usual_folder_for(const char *path)
{
    static const char *const folders[SP_ASSET_KIND_COUNT] = {
        [SP_ASSET_FILE] = "assets",       [SP_ASSET_MODEL] = "assets/models", [SP_ASSET_IMAGE] = "assets/textures",
        [SP_ASSET_FONT] = "assets/fonts", [SP_ASSET_SOUND] = "assets/sounds",
    };
    return folders[sp_path_is_archive(path) ? SP_ASSET_MODEL : sp_asset_kind_of(path)];
}

static bool choose_targets(copier *c)
{
    const char *usual = sp_usual_folder_for(c->request->file);
    char *folder = sp_path_in_project(c->request->folder ? c->request->folder : usual);
    if (!folder) {
        return sp_fail(c->err, SP_ERR_RANGE, "%s: the folder must be inside the project", c->request->folder);
    }
    char *root = sp_file_real_path(c->request->root);
    char *prefix = sp_path_join(root ? root : c->request->root, "");
    size_t shared = shared_length(&c->sources);
    bool stays =
        !c->request->folder && shared >= strlen(prefix) && strncmp(c->sources.items[0], prefix, strlen(prefix)) == 0;
    SP_EACH (char *const, source, &c->sources) {
        sp_array_push(&c->targets,
                      stays ? sp_strdup(*source + strlen(prefix)) : sp_path_join(folder, *source + shared));
    }
    free(prefix);
    free(root);
    free(folder);
    return true;
}

static bool copy_file(const copier *c, size_t index, bool is_rehearsal)
{
    const char *target = c->targets.items[index];
    char *whole = sp_path_join(c->request->root, target);
    sp_text fresh = {0};
    sp_text old = {0};
    bool exists = sp_file_kind_of(whole) != SP_FILE_MISSING || sp_packed_exists(whole);
    bool ok = sp_packed_read(c->sources.items[index], MAX_COPIED_SIZE, &fresh, c->err) &&
              (!exists || sp_packed_read(whole, MAX_COPIED_SIZE, &old, c->err));
    bool is_same = ok && exists && old.length == fresh.length && memcmp(old.chars, fresh.chars, old.length) == 0;
    if (ok && exists && !is_same && !c->request->replaces) {
        ok = sp_fail(c->err, SP_ERR_CONFLICT,
                     "%s: the project has another file of that name; choose a --folder, or --replace it", target);
    }
    if (ok && !is_same && !is_rehearsal) {
        ok = sp_file_write_under(c->request->root, target, fresh.chars, fresh.length, c->err);
    }
    sp_text_deinit(&old);
    sp_text_deinit(&fresh);
    free(whole);
    return ok;
}

/// The asset's own goes last, so that a running game finds the rest in place.
static bool copy_files(const copier *c, bool is_rehearsal)
{
    for (size_t i = c->sources.count; i-- > 0;) {
        if (!copy_file(c, i, is_rehearsal)) {
            return false;
        }
    }
    return true;
}

/// Settings that the project has already are kept, over those beside the file.
static bool copy_with_settings(const copier *c)
{
    char *target = sp_path_join(c->request->root, c->targets.items[0]);
    char *beside = sp_import_settings_path(c->sources.items[0]);
    char *own = sp_import_settings_path(target);
    bool has_own = sp_file_kind_of(own) != SP_FILE_MISSING;
    bool writes = c->request->settings->count > 0 || (!has_own && sp_file_kind_of(beside) != SP_FILE_MISSING);
    sp_import_settings settings;
    bool ok = sp_import_settings_load(has_own ? own : beside, &settings, c->err) &&
              sp_import_settings_set(&settings, c->request->settings, c->err) && copy_files(c, false) &&
              (!writes || sp_import_settings_save(own, &settings, c->err));
    sp_import_settings_deinit(&settings);
    free(target);
    free(own);
    free(beside);
    return ok;
}

char *sp_copy_asset_in(const sp_copy_request *request, sp_problems *warnings, sp_error *err)
{
    bool is_model = sp_path_is_model(request->file) && !sp_builtin_name(request->file);
    copier c = {.request = request, .is_model = is_model, .warnings = warnings, .err = err};
    bool ok = list_files(&c) &&
              (c.sources.count > 0 || sp_fail(err, SP_ERR_NOT_FOUND, "%s: there is no such file", request->file)) &&
              choose_targets(&c) && copy_files(&c, true) && (is_model ? copy_with_settings(&c) : copy_files(&c, false));
    char *path = ok ? sp_strdup(c.targets.items[0]) : NULL;
    sp_names_deinit(&c.targets);
    sp_names_deinit(&c.sources);
    return path;
}
