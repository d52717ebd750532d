#include "asset/dictionaries.h"

#include "core/memory.h"
#include "core/path.h"
#include "formats/models/source.h"
#include "formats/renderware/archive.h"

enum {
    MOST_NEIGHBOURS = 64, // Beyond so many, a search through them all would take too long, and find strangers.
    NEARLY_CLEAR = 16,
    NEARLY_SOLID = 240,
};

/// Leaves and fences have soft edges, and still look best cut out.
static const double most_soft_share = 0.25;

typedef struct search {
    const char *root, *path;
    sp_model *model;
    sp_load_record *record;
    bool *is_found; ///< By texture.
    size_t missing;
} search;

static sp_alpha_mode alpha_mode_of(const sp_txd_texture *texture)
{
    sp_image image = sp_txd_decode(texture, 0);
    size_t count = (size_t)image.width * (size_t)image.height;
    size_t clear = 0;
    size_t soft = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t alpha = image.pixels[4 * i + 3];
        clear += alpha < NEARLY_CLEAR;
        soft += alpha >= NEARLY_CLEAR && alpha < NEARLY_SOLID;
    }
    sp_image_deinit(&image);
    if ((double)soft > most_soft_share * (double)count) {
        return SP_ALPHA_BLENDED;
    }
    return clear > 0 ? SP_ALPHA_CUT_OUT : SP_ALPHA_OPAQUE;
}

static void take(search *s, size_t texture, const sp_archive *dictionary, size_t entry, const char *path)
{
    sp_alpha_mode mode = alpha_mode_of(&dictionary->txd.textures[entry]);
    SP_EACH (sp_material, material, &s->model->materials) {
        if (material->maps[SP_COLOR_MAP] == (int)texture && material->alpha_mode < mode) {
            material->alpha_mode = mode;
        }
    }
    char *inside = sp_path_join(path, dictionary->names.items[entry]);
    free(s->model->textures.items[texture].path);
    s->model->textures.items[texture].path = sp_path_from(s->path, inside);
    free(inside);
    s->is_found[texture] = true;
    s->missing--;
}

/// `path` is inside the project.
static bool look_in(search *s, const char *path, sp_error *err)
{
    char *whole = sp_path_join(s->root, path);
    sp_array_push(&s->record->files, (sp_input_file){sp_strdup(path), SP_ROLE_CONSULTED, sp_packed_version(whole)});
    sp_archive dictionary;
    bool ok = sp_archive_open(&dictionary, whole, err);
    for (size_t i = 0; ok && i < s->model->textures.count; i++) {
        size_t entry = s->is_found[i] ? SIZE_MAX : sp_archive_find(&dictionary, s->model->textures.items[i].path);
        if (entry < dictionary.txd.count) {
            take(s, i, &dictionary, entry, path);
        }
    }
    sp_archive_close(&dictionary);
    free(whole);
    return ok;
}

/// One that is not there is noted, so that its coming is seen.
static bool look_in_named(search *s, const char *name, sp_error *err)
{
    bool exists = false;
    char *path = sp_model_find_file(s->root, s->path, name, &exists);
    char *whole = sp_path_join(s->root, path);
    if (!exists) {
        sp_array_push(&s->record->files, (sp_input_file){sp_strdup(path), SP_ROLE_CONSULTED, sp_packed_version(whole)});
    }
    bool ok = !exists || look_in(s, path, err);
    free(whole);
    free(path);
    return ok;
}

static void look_in_neighbours(search *s)
{
    char *folder = sp_path_parent(s->path);
    char *whole = sp_path_join(s->root, folder);
    sp_names names = {0};
    sp_packed_list(whole, &names, NULL);
    size_t count = 0;
    SP_EACH (char *const, name, &names) {
        count += sp_path_has_extension(*name, ".txd");
    }
    for (size_t i = 0; count <= MOST_NEIGHBOURS && s->missing > 0 && i < names.count; i++) {
        char *path = sp_path_join(folder, names.items[i]);
        if (sp_path_has_extension(path, ".txd")) {
            look_in(s, path, NULL);
        }
        free(path);
    }
    sp_names_deinit(&names);
    free(whole);
    free(folder);
}

static bool look_in_all(search *s, const sp_import_settings *settings, sp_error *err)
{
    bool ok = true;
    SP_EACH (char *const, name, &settings->textures) {
        ok = ok && (s->missing == 0 || look_in_named(s, sp_or_empty(*name), err));
    }
    const char *own = sp_path_name(s->path);
    char *name = sp_format("%.*s.txd", (int)(strrchr(own, '.') - own), own);
    ok = ok && (s->missing == 0 || look_in_named(s, name, err));
    free(name);
    if (ok && s->missing > 0) {
        look_in_neighbours(s);
    }
    return ok;
}

bool sp_find_in_dictionaries(const char *root, const char *path, const sp_import_settings *settings, sp_model *model,
                             sp_load_record *record, sp_error *err)
{
    SP_EACH (sp_texture, texture, &model->textures) {
        char *name = sp_archive_entry_name(texture->path, ".png");
        free(texture->path);
        texture->path = name;
    }
    search s = {root, path, model, record, sp_alloc(model->textures.count, sizeof(bool)), model->textures.count};
    bool ok = look_in_all(&s, settings, err);
    free(s.is_found);
    return ok;
}
