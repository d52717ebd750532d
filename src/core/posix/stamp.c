#include "core/stamp.h"

#include "core/hash.h"

#include <fcntl.h>
#include <sys/stat.h>

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

sp_file_stamp sp_file_stamp_of(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return (sp_file_stamp){0};
    }
    uint64_t version = sp_hash_combine(info.st_ino, (uint64_t)info.st_size);
    version = sp_hash_combine(sp_hash_combine(version, nanoseconds(info.st_mtim)), nanoseconds(info.st_ctim));
    return (sp_file_stamp){version | 1, (uint64_t)info.st_size, (double)nanoseconds(info.st_mtim) * 1e-9};
}

void sp_file_touch(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, 0);
}
