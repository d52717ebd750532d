#include "core/file.h"

#include "core/disk.h"
#include "core/encoding.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool fail_with_errno(sp_error *err, const char *path, const char *action)
{
    return sp_fail(err, errno == ENOENT ? SP_ERR_NOT_FOUND : SP_ERR_IO, "%s: cannot %s: %s", path, action,
                   strerror(errno));
}

char *sp_file_path_of_name(const char *path)
{
    char *parent = sp_path_parent(path);
    char *folder = sp_file_real_path(parent);
    char *whole = folder ? sp_path_join(folder, sp_path_name(path)) : NULL;
    free(folder);
    free(parent);
    return whole;
}

static char *resolve_as_far_as_it_exists(const char *path)
{
    char *whole = sp_file_real_path(path);
    whole = whole ? whole : sp_file_path_of_name(path);
    return whole ? whole : sp_strdup(path);
}

bool sp_file_is_same(const char *a, const char *b)
{
    char *first = resolve_as_far_as_it_exists(a);
    char *second = resolve_as_far_as_it_exists(b);
    bool same = strcmp(first, second) == 0;
    free(second);
    free(first);
    return same;
}

/// Appends up to `size` bytes. Gives how many, or -1.
static int64_t read_up_to(int file, uint64_t size, sp_text *contents)
{
    char block[1 << 16];
    int64_t total = 0;
    for (int64_t count = 1; count > 0; total += count) {
        uint64_t left = size - (uint64_t)total;
        count = sp_disk_read(file, block, left < sizeof block ? left : sizeof block);
        if (count < 0) {
            return -1;
        }
        sp_text_append_bytes(contents, block, (size_t)count);
    }
    return total;
}

static bool read_open_file(int file, const char *path, size_t max_size, sp_text *contents, sp_error *err)
{
    sp_file_kind kind = SP_FILE_MISSING;
    uint64_t size = 0;
    if (!sp_disk_describe(file, &kind, &size)) {
        return fail_with_errno(err, path, "read");
    }
    if (kind != SP_FILE_REGULAR) {
        return sp_fail(err, SP_ERR_IO, "%s: cannot read: it is %s, not a file", path,
                       kind == SP_FILE_FOLDER ? "a folder" : "a device or a pipe");
    }
    // It may grow meanwhile.
    int64_t count = size <= max_size ? read_up_to(file, max_size + (max_size < SIZE_MAX), contents) : (int64_t)size;
    if (count < 0) {
        return fail_with_errno(err, path, "read");
    }
    return (uint64_t)count <= max_size ||
           sp_fail(err, SP_ERR_LIMIT, "%s: the file is larger than the limit of %zu MiB", path, max_size >> 20);
}

bool sp_file_read(const char *path, size_t max_size, sp_text *contents, sp_error *err)
{
    int file = sp_disk_open(path, SP_DISK_READ);
    if (file < 0) {
        return fail_with_errno(err, path, "open");
    }
    bool ok = read_open_file(file, path, max_size, contents, err);
    sp_disk_close(file);
    return ok;
}

bool sp_file_read_part(const char *path, uint64_t offset, uint64_t size, sp_text *contents, sp_error *err)
{
    int file = sp_disk_open(path, SP_DISK_READ);
    if (file < 0) {
        return fail_with_errno(err, path, "open");
    }
    bool ok =
        (sp_disk_seek(file, offset) && read_up_to(file, size, contents) >= 0) || fail_with_errno(err, path, "read");
    sp_disk_close(file);
    return ok;
}

bool sp_file_read_text(const char *path, size_t max_size, sp_text *contents, sp_error *err)
{
    if (!sp_file_read(path, max_size, contents, err)) {
        return false;
    }
    return sp_text_to_utf8(contents, err) || sp_error_in_file(err, path);
}

/// Closes the file, and keeps the errno of the first failure.
static bool close_after(int file, bool ok)
{
    int cause = errno;
    bool closed = sp_disk_close(file);
    if (!ok) {
        errno = cause;
    }
    return ok && closed;
}

static int open_temporary(const char *folder, char **path)
{
    for (unsigned attempt = 0;; attempt++) {
        *path = sp_format("%s/.sprawl-%ld-%u.tmp", folder, sp_process_id(), attempt);
        int file = sp_disk_open(*path, SP_DISK_CREATE);
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
        free(*path);
    }
}

static bool replace_file(const char *target, const void *bytes, size_t size, bool syncs)
{
    char *folder = sp_path_parent(target);
    char *temporary = NULL;
    int file = open_temporary(folder, &temporary);
    if (file >= 0) {
        sp_disk_copy_permissions(target, file);
    }
    bool ok = file >= 0 && close_after(file, sp_disk_write_all(file, bytes, size) && (!syncs || sp_disk_sync(file))) &&
              sp_disk_rename(temporary, target);
    int cause = errno;
    if (ok && syncs) {
        sp_disk_sync_folder(folder);
    } else if (!ok && file >= 0) {
        sp_disk_remove(temporary);
    }
    free(temporary);
    free(folder);
    errno = cause;
    return ok;
}

bool sp_file_write_unsynced(const char *path, const void *bytes, size_t size)
{
    return replace_file(path, bytes, size, false);
}

bool sp_file_write(const char *path, const void *bytes, size_t size, sp_error *err)
{
    if (sp_file_is_stream(path)) {
        fflush(NULL); // It may be our own standard output.
        int file = sp_disk_open(path, SP_DISK_APPEND);
        return (file >= 0 && close_after(file, sp_disk_write_all(file, bytes, size))) ||
               fail_with_errno(err, path, "write");
    }
    char *linked = sp_file_real_path(path);
    bool ok = replace_file(linked ? linked : path, bytes, size, true) || fail_with_errno(err, path, "write");
    free(linked);
    return ok;
}
