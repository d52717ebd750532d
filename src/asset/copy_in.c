#include "asset/copy_in.h"

#include "asset/import_settings.h"
#include "asset/loose_model.h"
#include "core/file.h"
#include "formats/images/image_file.h"
#include "formats/models/formats.h"
#include "formats/models/source.h"
#include "formats/sounds/sound.h"

typedef struct copier {
    const sp_copy_request *request;
    bool is_model;
    sp_names sources; ///< Whole paths, the asset's own first.
    sp_names targets; ///< Inside the project.
    sp_problems *warnings;
    sp_error *err;
} copier;

static void add_source(copier *c, const char *path_from_root)
{
    char *path = sp_path_join(SP_LOOSE_ROOT, path_from_root);
    if (sp_file_kind_of(path) == SP_FILE_REGULAR) {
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

static bool image_or_sound_loads(const char *file, sp_error *err)
{
    if (sp_path_is_sound(file)) {
        sp_sound *sound = sp_sound_load(file, err);
        bool loads = sound != NULL;
        sp_sound_release(sound);
        return loads;
    }
    sp_image image = {0};
    bool loads = sp_image_load(file, &image, err);
    sp_image_deinit(&image);
    return loads;
}

static bool list_files(copier *c)
{
    const char *file = c->request->file;
    if (c->is_model) {
        return list_model_files(c);
    }
    if (!sp_path_is_image(file) && !sp_path_is_sound(file)) {
        return sp_fail(c->err, SP_ERR_UNSUPPORTED,
                       "%s: this is not a model (" SP_MODEL_FORMATS "), an image (" SP_IMAGE_FORMATS
                       ") or a sound (" SP_SOUND_FORMATS ")",
                       file);
    }
    if (c->request->settings->count > 0) {
        return sp_fail(c->err, SP_ERR_UNSUPPORTED, "%s: only models have import settings", file);
    }
    char *path = image_or_sound_loads(file, c->err) ? sp_file_path_of_name(file) : NULL;
    if (path) {
        sp_array_push(&c->sources, path);
    }
    return path != NULL;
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

static bool choose_targets(copier *c)
{
    const char *usual = c->is_model                          ? "assets/models"
                        : sp_path_is_sound(c->request->file) ? "assets/sounds"
                                                             : "assets/textures";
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
    bool exists = sp_file_kind_of(whole) != SP_FILE_MISSING;
    bool ok = sp_file_read(c->sources.items[index], SP_MAX_MODEL_FILE_SIZE, &fresh, c->err) &&
              (!exists || sp_file_read(whole, SP_MAX_MODEL_FILE_SIZE, &old, c->err));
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
    char *beside = sp_format("%s" SP_IMPORT_SETTINGS_ENDING, c->sources.items[0]);
    char *own = sp_format("%s/%s" SP_IMPORT_SETTINGS_ENDING, c->request->root, c->targets.items[0]);
    bool has_own = sp_file_kind_of(own) != SP_FILE_MISSING;
    bool writes = c->request->settings->count > 0 || (!has_own && sp_file_kind_of(beside) != SP_FILE_MISSING);
    sp_import_settings settings;
    bool ok = sp_import_settings_load(has_own ? own : beside, &settings, c->err) &&
              sp_import_settings_set(&settings, c->request->settings, c->err) && copy_files(c, false) &&
              (!writes || sp_import_settings_save(own, &settings, c->err));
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
