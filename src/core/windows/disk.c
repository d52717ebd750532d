#include "core/disk.h"

#include "core/hash.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/stamp.h"
#include "core/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>

enum {
    LARGEST_TRANSFER = 1 << 30,
    DRIVE_COUNT = 26,
    /// So that a file that we hold open can still be replaced, as it can elsewhere.
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

static const double seconds_from_1601_to_1970 = 11644473600.0;

/// It follows links, and opens folders too.
static HANDLE open_handle(const char *path, DWORD access, DWORD creation)
{
    wchar_t *wide = sp_wide_path(path);
    HANDLE handle = CreateFileW(wide, access, SHARE_ALL, NULL, creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        sp_fail_in_errno();
    }
    free(wide);
    return handle;
}

static sp_file_kind describe(HANDLE handle, BY_HANDLE_FILE_INFORMATION *info)
{
    *info = (BY_HANDLE_FILE_INFORMATION){0};
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, info)) {
        return SP_FILE_SPECIAL;
    }
    return info->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? SP_FILE_FOLDER : SP_FILE_REGULAR;
}

static sp_file_kind describe_path(const char *path, BY_HANDLE_FILE_INFORMATION *info)
{
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE) {
        return SP_FILE_MISSING;
    }
    sp_file_kind kind = describe(handle, info);
    CloseHandle(handle);
    return kind;
}

static uint64_t size_in(const BY_HANDLE_FILE_INFORMATION *info)
{
    return (uint64_t)info->nFileSizeHigh << 32 | info->nFileSizeLow;
}

/// It holds the drives.
static bool is_root(const char *path)
{
    return strcmp(path, "/") == 0;
}

sp_file_kind sp_file_kind_of(const char *path)
{
    return is_root(path) ? SP_FILE_FOLDER : describe_path(path, &(BY_HANDLE_FILE_INFORMATION){0});
}

sp_file_kind sp_disk_own_kind(const char *path)
{
    wchar_t *wide = sp_wide_path(path);
    DWORD attributes = GetFileAttributesW(wide);
    free(wide);
    bool is_link = attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
    return is_link ? SP_FILE_SPECIAL : sp_file_kind_of(path);
}

sp_file_stamp sp_file_stamp_of(const char *path)
{
    BY_HANDLE_FILE_INFORMATION info;
    if (describe_path(path, &info) == SP_FILE_MISSING) {
        return (sp_file_stamp){0};
    }
    uint64_t written = sp_ticks_of(info.ftLastWriteTime);
    uint64_t version = sp_hash_combine((uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow, size_in(&info));
    return (sp_file_stamp){sp_hash_combine(version, written) | 1, size_in(&info),
                           (double)written * SP_SECONDS_A_TICK - seconds_from_1601_to_1970};
}

void sp_file_touch(const char *path)
{
    HANDLE handle = open_handle(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (handle != INVALID_HANDLE_VALUE) {
        FILETIME now;
        GetSystemTimeAsFileTime(&now);
        SetFileTime(handle, NULL, &now, &now);
        CloseHandle(handle);
    }
}

char *sp_file_real_path(const char *path)
{
    HANDLE handle = is_root(path) ? INVALID_HANDLE_VALUE : open_handle(path, 0, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE) {
        return is_root(path) ? sp_strdup(path) : NULL;
    }
    DWORD count = GetFinalPathNameByHandleW(handle, NULL, 0, 0) + 1;
    wchar_t *wide = sp_alloc(count, sizeof *wide);
    char *real = GetFinalPathNameByHandleW(handle, wide, count, 0) > 0 ? sp_narrow_path(wide) : NULL;
    free(wide);
    CloseHandle(handle);
    return real;
}

bool sp_file_is_stream(const char *path)
{
    return sp_file_kind_of(path) == SP_FILE_SPECIAL;
}

int sp_disk_open(const char *path, sp_disk_mode mode)
{
    bool is_new = mode == SP_DISK_CREATE || mode == SP_DISK_CREATE_PROGRAM;
    HANDLE handle = is_new ? open_handle(path, GENERIC_WRITE, CREATE_NEW)
                           : open_handle(path, mode == SP_DISK_READ ? GENERIC_READ : FILE_APPEND_DATA, OPEN_EXISTING);
    int file = handle == INVALID_HANDLE_VALUE ? -1 : _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    if (file < 0 && handle != INVALID_HANDLE_VALUE) {
        CloseHandle(handle);
    }
    return file;
}

static HANDLE handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file);
}

bool sp_disk_close(int file)
{
    return _close(file) == 0;
}

bool sp_disk_describe(int file, sp_file_kind *kind, uint64_t *size)
{
    BY_HANDLE_FILE_INFORMATION info;
    *kind = describe(handle_of(file), &info);
    *size = size_in(&info);
    return true;
}

bool sp_disk_seek(int file, uint64_t offset)
{
    return SetFilePointerEx(handle_of(file), (LARGE_INTEGER){.QuadPart = (LONGLONG)offset}, NULL, FILE_BEGIN) ||
           sp_fail_in_errno();
}

static DWORD transferable(size_t size)
{
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

int64_t sp_disk_read(int file, void *bytes, size_t size)
{
    DWORD count = 0;
    bool ok = ReadFile(handle_of(file), bytes, transferable(size), &count, NULL) ||
              GetLastError() == ERROR_BROKEN_PIPE || sp_fail_in_errno();
    return ok ? (int64_t)count : -1;
}

int64_t sp_disk_write(int file, const void *bytes, size_t size)
{
    DWORD count = 0;
    bool ok = WriteFile(handle_of(file), bytes, transferable(size), &count, NULL) || sp_fail_in_errno();
    return ok ? (int64_t)count : -1;
}

bool sp_disk_sync(int file)
{
    return FlushFileBuffers(handle_of(file)) || sp_fail_in_errno();
}

/// Only an administrator may flush a whole disk.
bool sp_disk_sync_later(int file)
{
    return sp_disk_sync(file);
}

bool sp_disk_sync_pending(const char *folder)
{
    (void)folder;
    return true;
}

/// sp_disk_rename has done it.
void sp_disk_sync_folder(const char *path)
{
    (void)path;
}

/// A new file has its folder's, as the old one most likely had.
void sp_disk_copy_permissions(const char *from, int to)
{
    (void)from;
    (void)to;
}

bool sp_disk_rename(const char *from, const char *to)
{
    wchar_t *wide_from = sp_wide_path(from);
    wchar_t *wide_to = sp_wide_path(to);
    bool ok = MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) || sp_fail_in_errno();
    free(wide_to);
    free(wide_from);
    return ok;
}

void sp_folder_remove_if_empty(const char *path)
{
    wchar_t *wide = sp_wide_path(path);
    RemoveDirectoryW(wide);
    free(wide);
}

void sp_disk_remove(const char *path)
{
    wchar_t *wide = sp_wide_path(path);
    if (!DeleteFileW(wide)) {
        RemoveDirectoryW(wide);
    }
    free(wide);
}

/// The temporary folder, where the private ones go, is each user's own already.
bool sp_disk_make_folder(const char *path, bool is_private)
{
    (void)is_private;
    wchar_t *wide = sp_wide_path(path);
    bool ok = CreateDirectoryW(wide, NULL) || sp_fail_in_errno();
    free(wide);
    return ok;
}

static void list_drives(sp_names *names)
{
    DWORD drives = GetLogicalDrives();
    for (int drive = 0; drive < DRIVE_COUNT; drive++) {
        if (drives >> drive & 1) {
            sp_array_push(names, sp_format("%c", 'a' + drive));
        }
    }
}

bool sp_disk_list(const char *path, sp_names *names)
{
    if (is_root(path)) {
        list_drives(names);
        return true;
    }
    char *pattern = sp_path_join(path, "*");
    wchar_t *wide = sp_wide_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    bool ok = search != INVALID_HANDLE_VALUE || sp_fail_in_errno();
    for (bool has_more = ok; has_more; has_more = FindNextFileW(search, &entry)) {
        sp_array_push(names, sp_narrow(entry.cFileName));
    }
    if (ok) {
        FindClose(search);
    }
    free(wide);
    free(pattern);
    return ok;
}

/// NULL if the variable is not set.
static char *path_below(const wchar_t *variable, const char *ending)
{
    const wchar_t *value = _wgetenv(variable);
    char *folder = value && value[0] ? sp_narrow_path(value) : NULL;
    char *path = folder ? sp_format("%s%s", folder, ending) : NULL;
    free(folder);
    return path;
}

char *sp_disk_temporary_folder(void)
{
    wchar_t path[MAX_PATH + 1] = L".";
    GetTempPathW(SP_COUNT(path), path);
    return sp_narrow_path(path);
}

const char *sp_home_folder(void)
{
    static char *_Atomic home;
    if (!home) {
        home = path_below(L"USERPROFILE", "");
    }
    return home;
}

char *sp_disk_cache_folder(void)
{
    return path_below(L"LOCALAPPDATA", "/Sprawl/cache");
}

char *sp_user_path(sp_user_folder folder, const char *name)
{
    char *ending = sp_format("/Sprawl/%s/%s", folder == SP_USER_CONFIG ? "config" : "data", name);
    char *path = path_below(L"APPDATA", ending);
    free(ending);
    return path;
}
