#include "formats/renderware/archive.h"

#include "core/encoding.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/stamp.h"
#include "formats/images/image_file.h"

#include <string.h>

enum {
    MAX_WHOLE_SIZE = 512 << 20, // Of what is read in one piece.
};

bool sp_path_is_archive(const char *path)
{
    return sp_path_has_extension(path, ".img") || sp_path_has_extension(path, ".txd") ||
           sp_path_has_extension(path, ".col");
}

size_t sp_packed_outer_length(const char *path)
{
    char *start = sp_strdup(path);
    size_t length = 0;
    for (char *slash = strchr(start, '/'); slash && length == 0; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (sp_path_is_archive(start) && sp_file_kind_of(start) == SP_FILE_REGULAR) {
            length = (size_t)(slash - start);
        }
        *slash = '/';
    }
    free(start);
    return length;
}

char *sp_archive_entry_name(const char *name, const char *extension)
{
    char *entry = sp_format("%s%s", name, extension);
    size_t length = strlen(entry);
    for (size_t valid = 0; (valid += sp_utf8_valid_length(entry + valid, length - valid)) < length;) {
        entry[valid] = '_';
    }
    for (char *at = entry; *at; at++) {
        if ((unsigned char)*at < ' ' || strchr("/\\:#\x7f", *at) || (at == entry && *at == '.')) {
            *at = '_';
        }
    }
    return entry;
}

char *sp_img_directory_path(const char *path)
{
    char *folder = sp_path_parent(path);
    const char *name = sp_path_name(path);
    char *wanted = sp_format("%.*s.dir", (int)(strrchr(name, '.') - name), name);
    char *found = sp_folder_child(folder, wanted);
    free(wanted);
    free(folder);
    if (sp_file_kind_of(found) != SP_FILE_REGULAR) {
        free(found);
        return NULL;
    }
    return found;
}

static bool read_old_directory(sp_archive *archive, sp_error *err)
{
    char *path = sp_img_directory_path(archive->path);
    bool ok = path ? sp_file_read(path, MAX_WHOLE_SIZE, &archive->bytes, err)
                   : sp_fail(err, SP_ERR_NOT_FOUND, "%s: it does not begin with VER2, and has no .dir file beside it",
                             archive->path);
    free(path);
    return ok;
}

static bool open_img(sp_archive *archive, sp_error *err)
{
    if (sp_packed_outer_length(archive->path) > 0) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "%s: an IMG inside another cannot be opened", archive->path);
    }
    sp_text *bytes = &archive->bytes;
    if (!sp_file_read_part(archive->path, 0, SP_IMG_HEADER_SIZE, bytes, err)) {
        return false;
    }
    uint64_t size = sp_img_directory_size(bytes->chars, bytes->length);
    sp_text_clear(bytes);
    if (size > 0 ? !sp_file_read_part(archive->path, 0, size < MAX_WHOLE_SIZE ? size : MAX_WHOLE_SIZE, bytes, err)
                 : !read_old_directory(archive, err)) {
        return false;
    }
    uint64_t whole_size = sp_file_stamp_of(archive->path).size;
    return sp_img_read(bytes->chars, bytes->length, whole_size, &archive->arena, &archive->img, err) ||
           sp_error_in_file(err, archive->path);
}

static bool open_whole(sp_archive *archive, sp_error *err)
{
    const sp_text *bytes = &archive->bytes;
    if (!sp_packed_read(archive->path, MAX_WHOLE_SIZE, &archive->bytes, err)) {
        return false;
    }
    bool ok = sp_path_has_extension(archive->path, ".txd")
                  ? sp_txd_read(bytes->chars, bytes->length, &archive->arena, &archive->txd, err)
                  : sp_col_read(bytes->chars, bytes->length, &archive->arena, &archive->col, err);
    return ok || sp_error_in_file(err, archive->path);
}

static void add_name(sp_archive *archive, const char *name, const char *extension)
{
    char *entry = sp_archive_entry_name(name, extension);
    sp_array_push(&archive->names, sp_arena_strdup(&archive->arena, entry));
    free(entry);
}

bool sp_archive_open(sp_archive *archive, const char *path, sp_error *err)
{
    *archive = (sp_archive){sp_strdup(path)};
    if (!sp_path_is_archive(path)) {
        return sp_fail(err, SP_ERR_NOT_FOUND, "%s: this is not an " SP_ARCHIVE_FORMATS " file, so nothing is in it",
                       path);
    }
    if (sp_path_has_extension(path, ".img") ? !open_img(archive, err) : !open_whole(archive, err)) {
        return false;
    }
    for (size_t i = 0; i < archive->img.count; i++) {
        sp_array_push(&archive->names, archive->img.entries[i].name);
    }
    for (size_t i = 0; i < archive->txd.count; i++) {
        add_name(archive, archive->txd.textures[i].name, ".png");
    }
    for (size_t i = 0; i < archive->col.count; i++) {
        add_name(archive, archive->col.models[i].name, ".col");
    }
    return true;
}

void sp_archive_close(sp_archive *archive)
{
    free(archive->path);
    sp_arena_deinit(&archive->arena);
    sp_text_deinit(&archive->bytes);
    sp_array_deinit(&archive->names);
    *archive = (sp_archive){0};
}

size_t sp_archive_find(const sp_archive *archive, const char *name)
{
    size_t entry = 0;
    while (entry < archive->names.count && !sp_same_name(archive->names.items[entry], name)) {
        entry++;
    }
    return entry;
}

bool sp_archive_read(const sp_archive *archive, size_t entry, sp_text *contents, sp_error *err)
{
    if (entry < archive->img.count) {
        const sp_img_entry *packed = &archive->img.entries[entry];
        return packed->size <= MAX_WHOLE_SIZE
                   ? sp_file_read_part(archive->path, packed->offset, packed->size, contents, err)
                   : sp_fail(err, SP_ERR_LIMIT, "%s/%s: the file is larger than the limit of %d MiB", archive->path,
                             packed->name, MAX_WHOLE_SIZE >> 20);
    }
    if (entry < archive->col.count) {
        const sp_col_model *model = &archive->col.models[entry];
        sp_text_append_bytes(contents, archive->bytes.chars + model->offset, model->size);
        return true;
    }
    sp_image image = sp_txd_decode(&archive->txd.textures[entry], 0);
    bool ok = sp_image_encode_png(&image, contents, err) || sp_error_in_file(err, archive->path);
    sp_image_deinit(&image);
    return ok;
}

/// Opens the archive that `path` is directly inside.
static bool open_entry(sp_archive *archive, const char *path, size_t *entry, sp_error *err)
{
    char *parent = sp_path_parent(path);
    bool ok = sp_archive_open(archive, parent, err);
    free(parent);
    *entry = sp_archive_find(archive, sp_path_name(path));
    return ok && (*entry < archive->names.count ||
                  sp_fail(err, SP_ERR_NOT_FOUND, "%s: there is no such file in the archive", path));
}

bool sp_packed_exists(const char *path)
{
    if (sp_packed_outer_length(path) == 0) {
        return sp_file_kind_of(path) == SP_FILE_REGULAR;
    }
    sp_archive archive;
    size_t entry = 0;
    bool exists = open_entry(&archive, path, &entry, NULL);
    sp_archive_close(&archive);
    return exists;
}

bool sp_packed_read(const char *path, size_t max_size, sp_text *contents, sp_error *err)
{
    if (sp_packed_outer_length(path) == 0) {
        return sp_file_read(path, max_size, contents, err);
    }
    sp_archive archive;
    size_t entry = 0;
    bool ok = open_entry(&archive, path, &entry, err) && sp_archive_read(&archive, entry, contents, err);
    sp_archive_close(&archive);
    return ok;
}

bool sp_packed_list(const char *path, sp_names *names, sp_error *err)
{
    if (!sp_path_is_archive(path) || sp_file_kind_of(path) == SP_FILE_FOLDER) {
        return sp_folder_list(path, names, err);
    }
    sp_archive archive;
    bool ok = sp_archive_open(&archive, path, err);
    SP_EACH (const char *, name, &archive.names) {
        sp_array_push(names, sp_strdup(*name));
    }
    sp_archive_close(&archive);
    return ok;
}

uint64_t sp_packed_version(const char *path)
{
    size_t length = sp_packed_outer_length(path);
    char *outer = sp_format("%.*s", (int)(length > 0 ? length : strlen(path)), path);
    uint64_t version = sp_file_stamp_of(outer).version;
    free(outer);
    return version;
}

static bool decode_entry(const sp_archive *archive, size_t entry, sp_image *image, const char *path, sp_error *err)
{
    if (entry < archive->txd.count) {
        *image = sp_txd_decode(&archive->txd.textures[entry], 0);
        return true;
    }
    sp_text file = {0};
    bool ok = sp_archive_read(archive, entry, &file, err) &&
              (sp_image_decode(file.chars, file.length, image, err) || sp_error_in_file(err, path));
    sp_text_deinit(&file);
    return ok;
}

bool sp_packed_load_image(const char *path, sp_image *image, sp_error *err)
{
    if (sp_packed_outer_length(path) == 0) {
        return sp_image_load(path, image, err);
    }
    sp_archive archive;
    size_t entry = 0;
    bool ok = open_entry(&archive, path, &entry, err) && decode_entry(&archive, entry, image, path, err);
    sp_archive_close(&archive);
    return ok;
}
