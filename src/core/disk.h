/// The calls that core/file.h is built on, which each system has its own way. A failure leaves its cause in errno.
///
/// A path is UTF-8 with forward slashes everywhere, and is absolute if it starts with one. On Windows, C:\Games is
/// /c/Games and \\server\share is /unc/server/share, so that nothing above this has two kinds of path to think of.
#pragma once

#include "core/file.h"

/// A path as the system, or a user of it, spells it, as ours. The caller frees it.
char *sp_path_from_system(const char *path);

typedef enum sp_disk_mode {
    SP_DISK_READ, ///< Never waits, even for a pipe that nobody writes to.
    SP_DISK_APPEND,
    SP_DISK_CREATE, ///< Fails with EEXIST if there is one.
    SP_DISK_CREATE_PROGRAM,
} sp_disk_mode;

/// -1 on failure.
int sp_disk_open(const char *path, sp_disk_mode mode);
bool sp_disk_close(int file);

bool sp_disk_describe(int file, sp_file_kind *kind, uint64_t *size);
bool sp_disk_seek(int file, uint64_t offset);

/// How many bytes it has moved, which for a read is 0 at the end; -1 on failure.
int64_t sp_disk_read(int file, void *bytes, size_t size);
int64_t sp_disk_write(int file, const void *bytes, size_t size);

static inline bool sp_disk_write_all(int file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        int64_t written = sp_disk_write(file, (const char *)bytes + done, size - done);
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

bool sp_disk_sync(int file);

/// For many files at once: each that was given to the first is on its disk once the second returns for a folder there.
bool sp_disk_sync_later(int file);
bool sp_disk_sync_pending(const char *folder);

/// Makes a rename in it durable, where that can be done.
void sp_disk_sync_folder(const char *path);

/// Does nothing if there is no file at `from`.
void sp_disk_copy_permissions(const char *from, int to);

/// Replaces any file at `to`, in one step.
bool sp_disk_rename(const char *from, const char *to);

/// A file, a link or an empty folder.
void sp_disk_remove(const char *path);

/// `is_private` keeps other users out.
bool sp_disk_make_folder(const char *path, bool is_private);

/// Appends its names in any order, perhaps with "." and "..".
bool sp_disk_list(const char *path, sp_names *names);

/// As sp_file_kind_of, but a link is SP_FILE_SPECIAL, wherever it leads.
sp_file_kind sp_disk_own_kind(const char *path);

/// The folder of temporary files, and Sprawl's own cache, which is NULL if the user has none. The caller frees each.
char *sp_disk_temporary_folder(void);
char *sp_disk_cache_folder(void);
