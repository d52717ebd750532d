#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock.
#include "core/file.h"

#include "core/memory.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct sp_file_lock {
    char *path;
    int file;
};

/// The last holder may have removed the file since we opened it, and another have locked a new one of that name.
static bool is_still_named(int file, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(file, &held) == 0 && lstat(path, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

sp_file_lock *sp_file_lock_take(const char *path)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (file >= 0 && (flock(file, LOCK_EX | LOCK_NB) != 0 || !is_still_named(file, path))) {
        close(file);
        file = -1;
    }
    if (file < 0) {
        return NULL;
    }
    sp_file_lock *lock = sp_new(sp_file_lock);
    *lock = (sp_file_lock){sp_strdup(path), file};
    return lock;
}

void sp_file_lock_release(sp_file_lock *lock)
{
    if (lock) {
        unlink(lock->path);
        close(lock->file);
        free(lock->path);
        free(lock);
    }
}
