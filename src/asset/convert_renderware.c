#include "asset/convert_renderware.h"

#include "core/memory.h"
#include "core/path.h"
#include "formats/images/image_file.h"
#include "formats/models/source.h"
#include "formats/renderware/archive.h"
#include "formats/renderware/models/export.h"

enum {
    DIRECT3D_9 = 9,
    DEVICE_DIRECT3D_9 = 2,
    LONGEST_NAME = SP_TXD_NAME_SIZE - 1,
};

static int stem_length(const char *path)
{
    const char *dot = strrchr(sp_path_name(path), '.');
    return (int)(dot ? (size_t)(dot - path) : strlen(path));
}

static bool write_and_free(const char *to, sp_text *file, sp_error *err)
{
    bool ok = sp_file_write(to, file->chars, file->length, err);
    sp_text_deinit(file);
    return ok;
}

static bool write_txd(const sp_txd *txd, const char *to, sp_error *err)
{
    sp_text file = {0};
    sp_txd_write(txd, &file);
    return write_and_free(to, &file, err);
}

static bool write_dff(const sp_dff *dff, const char *to, sp_error *err)
{
    sp_text file = {0};
    sp_dff_write(dff, &file);
    return write_and_free(to, &file, err);
}

/// The dictionary at `path`, or a new one. It is to be closed in any case.
static bool open_to_add(sp_archive *dictionary, const char *path, sp_error *err)
{
    *dictionary = (sp_archive){.txd = {SP_RW_USUAL_VERSION, DEVICE_DIRECT3D_9}};
    return sp_file_kind_of(path) == SP_FILE_MISSING || sp_archive_open(dictionary, path, err);
}

static bool shows(const sp_txd_texture *texture, const sp_image *image)
{
    sp_image own = sp_txd_decode(texture, 0);
    bool is_same = own.width == image->width && own.height == image->height &&
                   memcmp(own.pixels, image->pixels, 4 * (size_t)own.width * (size_t)own.height) == 0;
    sp_image_deinit(&own);
    return is_same;
}

/// It replaces one of the same name, unless that has the same pixels, and then keeps its format.
static bool add_texture(sp_archive *dictionary, const char *name, const sp_image *image, sp_error *err)
{
    sp_txd *txd = &dictionary->txd;
    const sp_txd_texture *old = sp_txd_find(txd, name);
    if (old && shows(old, image)) {
        return true;
    }
    if (strlen(name) > LONGEST_NAME || (!old && txd->count == UINT16_MAX)) {
        return sp_fail(err, SP_ERR_LIMIT, "%s: a TXD holds up to %d textures, with names of up to %d bytes", name,
                       UINT16_MAX, LONGEST_NAME);
    }
    size_t place = old ? (size_t)(old - txd->textures) : txd->count;
    if (!old) {
        sp_txd_texture *more = sp_arena_alloc(&dictionary->arena, (txd->count + 1) * sizeof *more);
        for (size_t i = 0; i < txd->count; i++) {
            more[i] = txd->textures[i];
        }
        txd->textures = more;
    }
    sp_txd_encoding encoding = {txd->count > 0 ? txd->textures[0].platform : DIRECT3D_9, .has_mipmaps = true};
    txd->textures[place] = sp_txd_encode(name, image, encoding, &dictionary->arena);
    txd->count += !old;
    return true;
}

static bool add_image_file(sp_archive *dictionary, const char *path, sp_error *err)
{
    sp_image image = {0};
    char *name = sp_format("%.*s", stem_length(sp_path_name(path)), sp_path_name(path));
    bool ok = sp_packed_load_image(path, &image, err) && add_texture(dictionary, name, &image, err);
    free(name);
    sp_image_deinit(&image);
    return ok;
}

static bool add_folder(sp_archive *dictionary, const char *folder, sp_error *err)
{
    sp_names names = {0};
    size_t images = 0;
    bool ok = sp_folder_list(folder, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = sp_path_join(folder, names.items[i]);
        images += sp_path_is_image(path);
        ok = !sp_path_is_image(path) || add_image_file(dictionary, path, err);
        free(path);
    }
    sp_names_deinit(&names);
    return ok && (images > 0 || sp_fail(err, SP_ERR_NOT_FOUND, "%s: the folder has no images", folder));
}

static bool pack_images(const char *from, const char *to, sp_error *err)
{
    sp_archive dictionary;
    bool is_folder = sp_file_kind_of(from) == SP_FILE_FOLDER;
    bool ok = open_to_add(&dictionary, to, err) &&
              (is_folder ? add_folder(&dictionary, from, err) : add_image_file(&dictionary, from, err)) &&
              write_txd(&dictionary.txd, to, err);
    sp_archive_close(&dictionary);
    return ok;
}

static bool write_entry(const sp_archive *archive, size_t entry, const char *to, sp_error *err)
{
    sp_text file = {0};
    bool ok = sp_archive_read(archive, entry, &file, err) && sp_file_write(to, file.chars, file.length, err);
    sp_text_deinit(&file);
    return ok;
}

static bool write_pictures(const sp_archive *dictionary, const char *to, sp_problems *warnings, sp_error *err)
{
    size_t count = dictionary->names.count;
    if (count == 0) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: it has no textures", dictionary->path);
    }
    bool ok = write_entry(dictionary, 0, to, err);
    for (size_t i = 1; ok && i < count; i++) {
        char *path = sp_format("%.*s.%s", stem_length(to), to, dictionary->names.items[i]);
        ok = write_entry(dictionary, i, path, err);
        free(path);
    }
    if (ok && count > 1) {
        sp_problems_warn(warnings, "%s is only the first of %zu textures; the others are %.*s.NAME.png", to, count,
                         stem_length(to), to);
    }
    return ok;
}

static bool unpack(const sp_archive *archive, const char *to, sp_problems *warnings, sp_error *err)
{
    bool ok = sp_folder_create(to, err);
    // Backwards, so that of two with one name the first stays, as it does for whoever looks inside.
    for (size_t i = archive->names.count; ok && i-- > 0;) {
        char *path = sp_path_join(to, archive->names.items[i]);
        ok = write_entry(archive, i, path, err);
        free(path);
    }
    if (archive->img.skipped > 0) {
        sp_problems_warn(warnings, "%s: %zu entries are left out, since their names are not those of files",
                         archive->path, archive->img.skipped);
    }
    return ok;
}

static bool names_folder(const char *path)
{
    return sp_file_kind_of(path) == SP_FILE_FOLDER || !strchr(sp_path_name(path), '.');
}

static bool convert_archive(const char *from, const char *to, sp_problems *warnings, sp_error *err)
{
    sp_archive archive;
    bool is_dictionary = sp_path_has_extension(from, ".txd");
    bool ok = sp_archive_open(&archive, from, err);
    if (ok && names_folder(to)) {
        ok = unpack(&archive, to, warnings, err);
    } else if (ok && is_dictionary && sp_path_has_extension(to, ".txd")) {
        ok = write_txd(&archive.txd, to, err);
    } else if (ok && is_dictionary && sp_path_has_extension(to, ".png")) {
        ok = write_pictures(&archive, to, warnings, err);
    } else if (ok) {
        ok = sp_fail(err, SP_ERR_UNSUPPORTED, "%s: %s can be written as a folder%s", to, from,
                     is_dictionary ? ", a .png or a .txd" : "");
    }
    sp_archive_close(&archive);
    return ok;
}

static bool copy_out(const char *from, const char *to, sp_error *err)
{
    sp_text file = {0};
    sp_arena arena = {0};
    sp_dff dff;
    bool ok = sp_packed_read(from, SP_MAX_MODEL_FILE_SIZE, &file, err);
    if (ok && sp_path_has_extension(from, ".dff")) {
        ok = (sp_dff_read(file.chars, file.length, &arena, &dff, err) || sp_error_in_file(err, from)) &&
             write_dff(&dff, to, err);
    } else if (ok) {
        ok = sp_file_write(to, file.chars, file.length, err);
    }
    sp_arena_deinit(&arena);
    sp_text_deinit(&file);
    return ok;
}

static bool is_copy(const char *from, const char *to)
{
    bool has_same_extension = sp_path_has_extension(to, from + stem_length(from));
    return has_same_extension && !sp_path_has_extension(from, ".txd") &&
           (sp_path_has_extension(from, ".dff") || sp_packed_outer_length(from) > 0);
}

bool sp_is_packed_conversion(const char *from, const char *to)
{
    bool is_model = sp_path_has_extension(from, ".col") && !names_folder(to);
    return is_copy(from, to) || sp_path_has_extension(to, ".txd") || (sp_path_is_archive(from) && !is_model);
}

bool sp_convert_packed(const char *from, const char *to, sp_problems *warnings, sp_error *err)
{
    if (is_copy(from, to)) {
        return copy_out(from, to, err);
    }
    if (sp_path_is_archive(from)) {
        return convert_archive(from, to, warnings, err);
    }
    if (!sp_path_is_image(from) && sp_file_kind_of(from) != SP_FILE_FOLDER) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "%s: a TXD is made from an image, or from a folder of them", from);
    }
    return pack_images(from, to, err);
}

static bool has_same_image(const sp_texture *a, const sp_texture *b)
{
    return a->bytes.count == b->bytes.count &&
           (a->bytes.count == 0 || memcmp(a->bytes.items, b->bytes.items, a->bytes.count) == 0);
}

/// Its file's, cut short, and numbered if an earlier texture with another image has that.
static const char *name_texture(const sp_model *model, const char **names, size_t texture, sp_arena *arena)
{
    const sp_texture *own = &model->textures.items[texture];
    const char *file = sp_path_name(own->path);
    int length = sp_path_is_image(file) ? stem_length(file) : (int)strlen(file);
    char *name = sp_format("%.*s", length < LONGEST_NAME ? length : LONGEST_NAME, file);
    for (size_t i = 0; i < texture; i++) {
        if (sp_same_name(names[i], name) && !has_same_image(&model->textures.items[i], own)) {
            char *numbered = sp_format("%.*s~%zu", LONGEST_NAME - 8, name, texture + 1);
            free(name);
            name = numbered;
        }
    }
    const char *kept = sp_arena_strdup(arena, name);
    free(name);
    return kept;
}

static bool write_textures(const sp_model *model, const char *const *names, const char *path, sp_error *err)
{
    sp_archive dictionary;
    bool has_any = false;
    bool ok = open_to_add(&dictionary, path, err);
    for (size_t i = 0; ok && i < model->textures.count; i++) {
        const sp_texture *texture = &model->textures.items[i];
        sp_image image = {0};
        has_any |= texture->bytes.count > 0;
        ok = texture->bytes.count == 0 || (sp_image_decode(texture->bytes.items, texture->bytes.count, &image, err) &&
                                           add_texture(&dictionary, names[i], &image, err));
        sp_image_deinit(&image);
    }
    ok = ok && (!has_any || write_txd(&dictionary.txd, path, err));
    sp_archive_close(&dictionary);
    return ok;
}

bool sp_write_dff(const sp_model *model, const char *to, sp_problems *warnings, sp_error *err)
{
    sp_arena arena = {0};
    const char **names = sp_arena_alloc(&arena, model->textures.count * sizeof *names);
    for (size_t i = 0; i < model->textures.count; i++) {
        names[i] = name_texture(model, names, i, &arena);
    }
    char *dictionary = sp_format("%.*s.txd", stem_length(to), to);
    sp_dff dff;
    bool ok = (sp_dff_export(model, names, &arena, &dff, warnings, err) || sp_error_in_file(err, to)) &&
              write_textures(model, names, dictionary, err) && write_dff(&dff, to, err);
    free(dictionary);
    sp_arena_deinit(&arena);
    return ok;
}
