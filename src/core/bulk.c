#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): syncfs needs it.

#include "core/bulk.h"

#include "core/file.h"
#include "core/memory.h"
#include "core/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    PIECE_SIZE = 1 << 20,
};

static bool fail(const char *path, const char *action, sp_error *err)
{
    return sp_fail(err, SP_ERR_IO, "%s: cannot %s: %s", path, action, strerror(errno));
}

static FILE *create(const char *path, sp_error *err)
{
    char *folder = sp_path_parent(path);
    bool has_folder = sp_folder_create(folder, err);
    free(folder);
    FILE *file = has_folder ? fopen(path, "wxe") : NULL;
    if (has_folder && !file) {
        fail(path, "create", err);
    }
    return file;
}

static bool put(FILE *file, const char *path, const void *bytes, size_t size, sp_error *err)
{
    return size == 0 || fwrite(bytes, 1, size, file) == size || fail(path, "write", err);
}

static bool finish(FILE *file, const char *path, bool ok, sp_error *err)
{
    bool is_closed = fclose(file) == 0;
    return ok && (is_closed || fail(path, "write", err));
}

bool sp_bulk_write(const char *path, const void *bytes, size_t size, sp_error *err)
{
    FILE *file = create(path, err);
    return file && finish(file, path, put(file, path, bytes, size, err), err);
}

bool sp_bulk_copy(const char *from, const char *to, sp_error *err)
{
    FILE *file = create(to, err);
    if (!file) {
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

bool sp_bulk_sync(const char *folder, sp_error *err)
{
    int handle = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (handle < 0) {
        return fail(folder, "open", err);
    }
    bool ok = syncfs(handle) == 0 || fail(folder, "write", err);
    close(handle);
    return ok;
}
