#define _GNU_SOURCE // For syncfs.

#include "core/disk.h"

#include "core/memory.h"
#include "core/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static sp_file_kind kind_of(const struct stat *info)
{
    if (S_ISDIR(info->st_mode)) {
        return SP_FILE_FOLDER;
    }
    return S_ISREG(info->st_mode) ? SP_FILE_REGULAR : SP_FILE_SPECIAL;
}

sp_file_kind sp_file_kind_of(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 ? kind_of(&info) : SP_FILE_MISSING;
}

sp_file_kind sp_disk_own_kind(const char *path)
{
    struct stat info;
    return lstat(path, &info) == 0 ? kind_of(&info) : SP_FILE_MISSING;
}

char *sp_file_real_path(const char *path)
{
    return realpath(path, NULL);
}

char *sp_path_from_system(const char *path)
{
    return sp_strdup(path);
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

int sp_disk_open(const char *path, sp_disk_mode mode)
{
    static const int flags[] = {
        [SP_DISK_READ] = O_RDONLY | O_NONBLOCK,
        [SP_DISK_APPEND] = O_WRONLY | O_APPEND,
        [SP_DISK_CREATE] = O_WRONLY | O_CREAT | O_EXCL,
        [SP_DISK_CREATE_PROGRAM] = O_WRONLY | O_CREAT | O_EXCL,
    };
    return open(path, flags[mode] | O_CLOEXEC, mode == SP_DISK_CREATE_PROGRAM ? 0777 : 0666);
}

bool sp_disk_close(int file)
{
    return close(file) == 0;
}

bool sp_disk_describe(int file, sp_file_kind *kind, uint64_t *size)
{
    struct stat info;
    if (fstat(file, &info) != 0) {
        return false;
    }
    *kind = kind_of(&info);
    *size = (uint64_t)info.st_size;
    return true;
}

bool sp_disk_seek(int file, uint64_t offset)
{
    return lseek(file, (off_t)offset, SEEK_SET) >= 0;
}

int64_t sp_disk_read(int file, void *bytes, size_t size)
{
    ssize_t count = 0;
    do {
        count = read(file, bytes, size);
    } while (count < 0 && errno == EINTR);
    return count;
}

int64_t sp_disk_write(int file, const void *bytes, size_t size)
{
    ssize_t count = 0;
    do {
        count = write(file, bytes, size);
    } while (count < 0 && errno == EINTR);
    return count;
}

bool sp_disk_sync(int file)
{
    return fsync(file) == 0;
}

bool sp_disk_sync_later(int file)
{
    (void)file;
    return true;
}

bool sp_disk_sync_pending(const char *folder)
{
    int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    int cause = syncfs(file) == 0 ? 0 : errno;
    close(file);
    errno = cause;
    return cause == 0;
}

void sp_disk_sync_folder(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

void sp_disk_copy_permissions(const char *from, int to)
{
    struct stat old;
    if (stat(from, &old) == 0) {
        fchmod(to, old.st_mode & 07777);
    }
}

bool sp_disk_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void sp_disk_remove(const char *path)
{
    remove(path);
}

void sp_folder_remove_if_empty(const char *path)
{
    rmdir(path);
}

bool sp_disk_make_folder(const char *path, bool is_private)
{
    return mkdir(path, is_private ? 0700 : 0777) == 0;
}

bool sp_disk_list(const char *path, sp_names *names)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        sp_array_push(names, sp_strdup(entry->d_name));
    }
    closedir(folder);
    return true;
}

char *sp_disk_temporary_folder(void)
{
    const char *stated = getenv("TMPDIR");
    return sp_strdup(sp_is_empty(stated) ? "/tmp" : stated);
}

const char *sp_home_folder(void)
{
    const char *home = getenv("HOME");
    return sp_is_empty(home) ? NULL : home;
}

static char *path_in_home(const char *variable, const char *usual, const char *ending)
{
    const char *stated = getenv(variable);
    const char *home = sp_home_folder();
    if (stated && stated[0] == '/') {
        return sp_format("%s/sprawl%s", stated, ending);
    }
    return home ? sp_format("%s/%s/sprawl%s", home, usual, ending) : NULL;
}

char *sp_disk_cache_folder(void)
{
    return path_in_home("XDG_CACHE_HOME", ".cache", "");
}

char *sp_user_path(sp_user_folder folder, const char *name)
{
    char *ending = sp_format("/%s", name);
    char *path = folder == SP_USER_CONFIG ? path_in_home("XDG_CONFIG_HOME", ".config", ending)
                                          : path_in_home("XDG_DATA_HOME", ".local/share", ending);
    free(ending);
    return path;
}
