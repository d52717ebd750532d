#include "core/file.h"

#include "core/memory.h"
#include "core/windows/win32.h"

/// The lock is the file's handle. While that is open nobody else may write to the file, and the system deletes the file
/// with it.
sp_file_lock *sp_file_lock_take(const char *path)
{
    wchar_t *wide = sp_wide_path(path);
    HANDLE file = CreateFileW(wide, GENERIC_WRITE, FILE_SHARE_READ, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    free(wide);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

void sp_file_lock_release(sp_file_lock *lock)
{
    if (lock) {
        CloseHandle(lock);
    }
}
