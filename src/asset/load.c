#include "asset/load.h"

#include "asset/cook.h"
#include "asset/dictionaries.h"
#include "asset/import_settings.h"
#include "asset/locate.h"
#include "asset/painted/paintings.h"
#include "core/embedded.h"
#include "core/file.h"
#include "formats/images/image_file.h"
#include "formats/models/formats.h"
#include "formats/renderware/archive.h"
#include "formats/renderware/models/import.h"
#include "model/check.h"

const char *sp_builtin_name(const char *path)
{
    char start[sizeof SP_BUILTIN_PREFIX] = {0};
    memcpy(start, path, strnlen(path, sizeof start - 1));
    return sp_same_name(start, SP_BUILTIN_PREFIX) ? path + strlen(SP_BUILTIN_PREFIX) : NULL;
}

static uint64_t version_of(const char *root, const char *path)
{
    char *whole = sp_path_join(root, path);
    uint64_t version = sp_packed_version(whole);
    free(whole);
    return version;
}

static void note(sp_load_record *record, const char *root, const char *path, sp_file_role role)
{
    char *inside = sp_path_in_project(path);
    if (inside) {
        sp_array_push(&record->files, (sp_input_file){inside, role, version_of(root, inside), NULL});
    }
}

static bool is_packed(const char *root, const char *path)
{
    char *whole = sp_path_join(root, path);
    bool is_inside = sp_packed_outer_length(whole) > 0;
    free(whole);
    return is_inside;
}

/// What is missing from an archive can come only with a change to the archive, which is noted already.
static void note_missing(sp_load_record *record, const char *root, const char *path, sp_file_role role,
                         const char *name)
{
    if (!is_packed(root, path)) {
        sp_array_push(&record->files, (sp_input_file){sp_strdup(path), role, 0, sp_strdup(name)});
    }
}

static void note_side_files(sp_load_record *record, const sp_model_source *source)
{
    bool are_optional = sp_path_is_renderware_model(source->path);
    SP_EACH (const sp_side_file, file, &source->side_files) {
        if (file->version == 0) {
            note_missing(record, source->root, file->path, are_optional ? SP_ROLE_CONSULTED : SP_ROLE_SIDE_FILE,
                         file->name);
        } else {
            sp_array_push(&record->files, (sp_input_file){sp_strdup(file->path), SP_ROLE_SIDE_FILE, file->version});
        }
    }
}

static void find_textures(const sp_model_source *source, sp_model *model, sp_load_record *record)
{
    SP_EACH (sp_texture, texture, &model->textures) {
        if (texture->bytes.count > 0) {
            continue;
        }
        bool found = false;
        char *path = sp_model_find_file(source->root, source->path, texture->path, &found);
        if (!found) {
            note_missing(record, source->root, path, SP_ROLE_MISSING_TEXTURE, texture->path);
        }
        free(texture->path);
        texture->path = sp_path_from(source->path, path);
        free(path);
    }
}

char *sp_texture_path(const char *model_path, const sp_texture *texture)
{
    char *joined = sp_format("%s/../%s", model_path, texture->path);
    char *path = sp_path_in_project(joined);
    if (!path) {
        return joined;
    }
    free(joined);
    return path;
}

static bool finish(const char *path, sp_model_source *source, const sp_import_settings *settings, bool dresses,
                   sp_model *model, sp_load_record *record, sp_error *err)
{
    bool ok = sp_cook_model(source, model, &record->was_cached, err);
    note_side_files(record, source);
    sp_model_source_forget_files(source);
    if (ok && sp_path_has_extension(path, ".dff")) {
        ok = sp_find_in_dictionaries(source->root, source->path, settings, model, record, err);
        ok = ok && (!dresses || sp_dff_choose_clumps(model, settings->clumps.items, settings->clumps.count, err));
        if (ok && dresses) {
            sp_dff_dress(model);
        }
    }
    if (ok) {
        sp_import_settings_apply(settings, model);
        ok = sp_model_check_measures(model, err);
    }
    if (!ok) {
        sp_model_deinit(model);
        return sp_error_in_file(err, path);
    }
    if (source->root) {
        find_textures(source, model, record);
    }
    return true;
}

/// By their names alone, since a long folder would excuse more slips.
static bool is_similar_file(const char *typed, const char *path)
{
    char *typed_name = sp_format("%.*s", (int)strcspn(sp_path_name(typed), "."), sp_path_name(typed));
    char *name = sp_format("%.*s", (int)strcspn(sp_path_name(path), "."), sp_path_name(path));
    bool is_similar = sp_is_misspelling(typed_name, name);
    free(typed_name);
    free(name);
    return is_similar;
}

/// NULL if there is no such file; `similar` may then be the name of one of its kind that was probably meant.
static const sp_embedded *find_in_kit(const char *name, bool (*is_of_kind)(const char *path), const char **similar)
{
    for (const sp_embedded *file = sp_embedded_files; file->path; file++) {
        if (sp_same_name(file->path, name)) {
            return file;
        }
    }
    for (const sp_embedded *file = sp_embedded_files; file->path; file++) {
        if (is_of_kind(file->path) && is_similar_file(name, file->path)) {
            *similar = sp_path_name(file->path);
        }
    }
    return NULL;
}

static bool load_from_kit(const char *path, sp_model *model, sp_load_record *record, sp_error *err)
{
    char *name = sp_format("kit/%s.glb", sp_builtin_name(path));
    const char *similar = NULL;
    const sp_embedded *file = find_in_kit(name, sp_path_is_gltf, &similar);
    free(name);
    if (!file && similar) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: there is no such shape or model; did you mean builtin:%.*s?", path,
                       (int)strcspn(similar, "."), similar);
    }
    if (!file) {
        return sp_fail(err, SP_ERR_NOT_FOUND,
                       "%s: there is no such shape or model; use builtin:cube, plane, pyramid, sphere, torus, or a "
                       "name from the starter kit",
                       path);
    }
    sp_model_source source = {.path = file->path, .bytes = file->bytes, .size = file->size};
    return finish(path, &source, sp_import_settings_type.defaults, true, model, record, err);
}

static bool load_settings(const char *root, const char *path, sp_import_settings *settings, sp_load_record *record,
                          sp_error *err)
{
    char *whole = sp_path_join(root, path);
    char *file = sp_import_settings_path(whole);
    note(record, root, file + strlen(whole) - strlen(path), SP_ROLE_SETTINGS);
    bool ok = sp_import_settings_load(file, settings, err);
    free(file);
    free(whole);
    return ok;
}

/// `source` has only its root, and perhaps `cancelled`.
static bool load_model(sp_model_source source, const char *path, bool dresses, sp_model *model, sp_load_record *record,
                       sp_error *err)
{
    *model = (sp_model){0};
    if (sp_builtin_name(path)) {
        return load_from_kit(path, model, record, err);
    }
    note(record, source.root, path, SP_ROLE_ASSET);
    char *located = sp_asset_locate(source.root, path, err);
    if (!located) {
        return false;
    }
    sp_import_settings settings;
    sp_text file = {0};
    bool ok = load_settings(source.root, record->files.items[0].path, &settings, record, err) &&
              (sp_path_is_model(path) ||
               sp_fail(err, SP_ERR_UNSUPPORTED,
                       "%s: this is not a format that can be loaded; a model is " SP_MODEL_FORMATS, path)) &&
              sp_packed_read(located, SP_MAX_MODEL_FILE_SIZE, &file, err);
    if (ok) {
        source.path = record->files.items[0].path;
        source.bytes = file.chars;
        source.size = file.length;
        ok = finish(path, &source, &settings, dresses, model, record, err);
    }
    sp_import_settings_deinit(&settings);
    sp_text_deinit(&file);
    free(located);
    return ok;
}

bool sp_load_model(const char *root, const char *path, const atomic_bool *cancelled, sp_model *model,
                   sp_load_record *record, sp_error *err)
{
    return load_model((sp_model_source){root, .cancelled = cancelled}, path, true, model, record, err);
}

bool sp_load_model_undressed(const char *root, const char *path, sp_model *model, sp_load_record *record, sp_error *err)
{
    return load_model((sp_model_source){root}, path, false, model, record, err);
}

static bool paint_builtin_image(const char *path, sp_image *image, sp_error *err)
{
    sp_easel_map map = SP_EASEL_COLOR;
    sp_painting painting = sp_painting_find(sp_builtin_name(path), &map);
    if (painting == SP_PAINTING_NONE) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: there is no such built-in image; docs/kit.md lists them", path);
    }
    *image = sp_painting_paint(painting, map);
    return true;
}

bool sp_load_image(const char *root, const char *path, sp_image *image, sp_load_record *record, sp_error *err)
{
    if (sp_builtin_name(path)) {
        return paint_builtin_image(path, image, err);
    }
    note(record, root, path, SP_ROLE_ASSET);
    char *located = sp_asset_locate(root, path, err);
    bool ok = located && sp_packed_load_image(located, image, err);
    free(located);
    return ok;
}

static sp_font *open_builtin_font(const char *path, sp_error *err)
{
    bool is_bold = sp_same_name(path, "builtin:bold");
    if (!is_bold && !sp_same_name(path, SP_DEFAULT_FONT)) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "%s: there is no such font; use builtin:regular or builtin:bold", path);
        return NULL;
    }
    const sp_embedded *file = sp_embedded_find(is_bold ? "fonts/bold.otf" : "fonts/regular.otf");
    return sp_font_open(file->bytes, file->size, err);
}

bool sp_load_font(const char *root, const char *path, sp_font **font, sp_load_record *record, sp_error *err)
{
    if (sp_builtin_name(path)) {
        *font = open_builtin_font(path, err);
        return *font != NULL;
    }
    note(record, root, path, SP_ROLE_ASSET);
    char *located = sp_asset_locate(root, path, err);
    sp_text file = {0};
    bool ok = located && sp_file_read(located, SP_MAX_FONT_FILE_SIZE, &file, err);
    if (ok) {
        *font = sp_font_open(file.chars, file.length, err);
        ok = *font || sp_error_in_file(err, path);
    }
    sp_text_deinit(&file);
    free(located);
    return ok;
}

static sp_sound *open_builtin_sound(const char *path, sp_error *err)
{
    char *name = sp_format("kit/sounds/%s.wav", sp_builtin_name(path));
    const char *similar = NULL;
    const sp_embedded *file = find_in_kit(name, sp_path_is_sound, &similar);
    free(name);
    if (file) {
        return sp_sound_open(file->bytes, file->size, err);
    }
    if (similar) {
        sp_error_set(err, SP_ERR_NOT_FOUND, "%s: there is no such sound; did you mean builtin:%.*s?", path,
                     (int)strcspn(similar, "."), similar);
    } else {
        sp_error_set(err, SP_ERR_NOT_FOUND, "%s: the starter kit has no such sound", path);
    }
    return NULL;
}

bool sp_load_sound(const char *root, const char *path, sp_sound **sound, sp_load_record *record, sp_error *err)
{
    if (sp_builtin_name(path)) {
        *sound = open_builtin_sound(path, err);
        return *sound != NULL;
    }
    note(record, root, path, SP_ROLE_ASSET);
    char *located = sp_asset_locate(root, path, err);
    *sound = located ? sp_sound_load(located, err) : NULL;
    free(located);
    return *sound != NULL;
}

const char *sp_load_record_missing_side_file(const sp_load_record *record)
{
    // Readers try several names for one file, so a miss counts only if nothing was found after it.
    const char *missing = NULL;
    SP_EACH (const sp_input_file, file, &record->files) {
        if (file->role == SP_ROLE_SIDE_FILE && (file->version != 0 || !missing)) {
            missing = file->version == 0 ? file->path : NULL;
        }
    }
    return missing;
}

bool sp_load_record_is_stale(const sp_load_record *record, const char *root)
{
    bool is_stale = false;
    for (size_t i = 0; !is_stale && i < record->files.count; i++) {
        const sp_input_file *file = &record->files.items[i];
        if (file->name && file->name[0] != SP_OWN_NAME[0]) {
            free(sp_model_find_file(root, record->files.items[0].path, file->name, &is_stale));
        } else {
            is_stale = version_of(root, file->path) != file->version;
        }
    }
    return is_stale;
}

size_t sp_load_record_cost(const sp_load_record *record)
{
    size_t cost = 0;
    SP_EACH (const sp_input_file, file, &record->files) {
        cost += file->name ? 50 : 1;
    }
    return cost;
}

void sp_load_record_deinit(sp_load_record *record)
{
    SP_EACH (sp_input_file, file, &record->files) {
        free(file->path);
        free(file->name);
    }
    sp_array_deinit(&record->files);
}
