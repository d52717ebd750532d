#include "core/bulk.h"

#include "core/disk.h"
#include "core/memory.h"
#include "core/path.h"

#include <errno.h>
#include <string.h>

enum {
    PIECE_SIZE = 1 << 20,
};

static bool fail(const char *path, const char *action, sp_error *err)
{
    return sp_fail(err, SP_ERR_IO, "%s: cannot %s: %s", path, action, strerror(errno));
}

static int create(const char *path, sp_disk_mode mode, sp_error *err)
{
    char *folder = sp_path_parent(path);
    bool has_folder = sp_folder_create(folder, err);
    free(folder);
    int file = has_folder ? sp_disk_open(path, mode) : -1;
    if (has_folder && file < 0) {
        fail(path, "create", err);
    }
    return file;
}

static bool put(int file, const char *path, const void *bytes, size_t size, sp_error *err)
{
    return sp_disk_write_all(file, bytes, size) || fail(path, "write", err);
}

static bool finish(int file, const char *path, bool ok, sp_error *err)
{
    ok = ok && (sp_disk_sync_later(file) || fail(path, "write", err));
    bool is_closed = sp_disk_close(file);
    return ok && (is_closed || fail(path, "write", err));
}

bool sp_bulk_write(const char *path, const void *bytes, size_t size, sp_error *err)
{
    int file = create(path, SP_DISK_CREATE, err);
    return file >= 0 && finish(file, path, put(file, path, bytes, size, err), err);
}

static bool copy(const char *from, const char *to, sp_disk_mode mode, sp_error *err)
{
    int file = create(to, mode, err);
    if (file < 0) {
        return false;
    }
    sp_text piece = {0};
    bool ok = true;
    for (uint64_t offset = 0; ok && (offset == 0 || piece.length == PIECE_SIZE); offset += PIECE_SIZE) {
        sp_text_clear(&piece);
        ok = sp_file_read_part(from, offset, PIECE_SIZE, &piece, err) && put(file, to, piece.chars, piece.length, err);
    }
    sp_text_deinit(&piece);
    return finish(file, to, ok, err);
}

bool sp_bulk_copy(const char *from, const char *to, sp_error *err)
{
    return copy(from, to, SP_DISK_CREATE, err);
}

bool sp_bulk_copy_program(const char *from, const char *to, sp_error *err)
{
    return copy(from, to, SP_DISK_CREATE_PROGRAM, err);
}

bool sp_bulk_sync(const char *folder, sp_error *err)
{
    return sp_disk_sync_pending(folder) || fail(folder, "write", err);
}
