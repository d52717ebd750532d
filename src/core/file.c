#include "core/file.h"

#include "core/encoding.h"
#include "core/memory.h"
#include "core/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(sp_error *err, const char *path, const char *action)
{
    return sp_fail(err, errno == ENOENT ? SP_ERR_NOT_FOUND : SP_ERR_IO, "%s: cannot %s: %s", path, action,
                   strerror(errno));
}

sp_file_kind sp_file_kind_of(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return SP_FILE_MISSING;
    }
    if (S_ISDIR(info.st_mode)) {
        return SP_FILE_FOLDER;
    }
    return S_ISREG(info.st_mode) ? SP_FILE_REGULAR : SP_FILE_SPECIAL;
}

char *sp_file_real_path(const char *path)
{
    return realpath(path, NULL);
}

bool sp_file_is_stream(const char *path)
{
    static const char *const prefixes[] = {"/dev/std", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < SP_COUNT(prefixes); i++) {
        if (strncmp(path, prefixes[i], strlen(prefixes[i])) == 0) {
            return true;
        }
    }
    return sp_file_kind_of(path) == SP_FILE_SPECIAL;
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

static bool read_open_file(int file, const char *path, size_t max_size, sp_text *contents, sp_error *err)
{
    struct stat info;
    if (fstat(file, &info) != 0) {
        return fail_with_errno(err, path, "read");
    }
    if (!S_ISREG(info.st_mode)) {
        return sp_fail(err, SP_ERR_IO, "%s: cannot read: it is %s, not a file", path,
                       S_ISDIR(info.st_mode) ? "a folder" : "a device or a pipe");
    }
    char block[1 << 16];
    for (size_t total = 0; total <= max_size && (size_t)info.st_size <= max_size;) {
        ssize_t size = read(file, block, sizeof block);
        if (size < 0 && errno == EINTR) {
            continue;
        }
        if (size < 0) {
            return fail_with_errno(err, path, "read");
        }
        sp_text_append_bytes(contents, block, (size_t)size);
        if (size == 0) {
            return true;
        }
        total += (size_t)size;
    }
    return sp_fail(err, SP_ERR_LIMIT, "%s: the file is larger than the limit of %zu MiB", path, max_size >> 20);
}

bool sp_file_read(const char *path, size_t max_size, sp_text *contents, sp_error *err)
{
    // Without O_NONBLOCK, opening a pipe that nobody writes to would hang.
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return fail_with_errno(err, path, "open");
    }
    bool ok = read_open_file(file, path, max_size, contents, err);
    close(file);
    return ok;
}

bool sp_file_read_part(const char *path, uint64_t offset, uint64_t size, sp_text *contents, sp_error *err)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return fail_with_errno(err, path, "open");
    }
    char block[1 << 16];
    ssize_t got = 1;
    for (uint64_t done = 0; done < size && got > 0; done += (uint64_t)got) {
        do {
            got = pread(file, block, size - done < sizeof block ? size - done : sizeof block, (off_t)(offset + done));
        } while (got < 0 && errno == EINTR);
        sp_text_append_bytes(contents, block, got > 0 ? (size_t)got : 0);
    }
    bool ok = got >= 0 || fail_with_errno(err, path, "read");
    close(file);
    return ok;
}

bool sp_file_read_text(const char *path, size_t max_size, sp_text *contents, sp_error *err)
{
    if (!sp_file_read(path, max_size, contents, err)) {
        return false;
    }
    return sp_text_to_utf8(contents, err) || sp_error_in_file(err, path);
}

static bool write_all(int file, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        }
    }
    return true;
}

/// Closes the file, and keeps the errno of the first failure.
static bool close_after(int file, bool ok)
{
    int cause = errno;
    bool closed = close(file) == 0;
    if (!ok) {
        errno = cause;
    }
    return ok && closed;
}

static int open_temporary(const char *folder, char **path)
{
    for (unsigned attempt = 0;; attempt++) {
        *path = sp_format("%s/.sprawl-%ld-%u.tmp", folder, (long)getpid(), attempt);
        int file = open(*path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
        free(*path);
    }
}

/// Makes a rename durable. Some file systems cannot, and the new contents are in place either way.
static void sync_folder(const char *folder)
{
    int file = open(folder, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

static bool replace_file(const char *target, const void *bytes, size_t size, bool syncs)
{
    char *folder = sp_path_parent(target);
    char *temporary = NULL;
    int file = open_temporary(folder, &temporary);
    struct stat old;
    if (file >= 0 && stat(target, &old) == 0) {
        fchmod(file, old.st_mode & 07777);
    }
    bool ok = file >= 0 && close_after(file, write_all(file, bytes, size) && (!syncs || fsync(file) == 0)) &&
              rename(temporary, target) == 0;
    int cause = errno;
    if (ok && syncs) {
        sync_folder(folder);
    } else if (!ok && file >= 0) {
        unlink(temporary);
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
        int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
        return (file >= 0 && close_after(file, write_all(file, bytes, size))) || fail_with_errno(err, path, "write");
    }
    char *linked = sp_file_real_path(path);
    bool ok = replace_file(linked ? linked : path, bytes, size, true) || fail_with_errno(err, path, "write");
    free(linked);
    return ok;
}
