#include "core/windows/win32.h"

#include "core/disk.h"
#include "core/memory.h"

#include <ctype.h>
#include <errno.h>

#define SHARE_PREFIX "/unc/"

wchar_t *sp_wide(const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = sp_alloc((size_t)count + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *sp_narrow(const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = sp_alloc((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

static void replace_all(char *text, char old, char fresh)
{
    for (char *at = text; (at = strchr(at, old)) != NULL;) {
        *at = fresh;
    }
}

wchar_t *sp_wide_path(const char *path)
{
    char *own = NULL;
    if (path[0] == '/' && isalpha((unsigned char)path[1]) && (path[2] == '/' || path[2] == '\0')) {
        own = sp_format("%c:/%s", path[1], path[2] ? path + 3 : "");
    } else if (strncmp(path, SHARE_PREFIX, strlen(SHARE_PREFIX)) == 0) {
        own = sp_format("//%s", path + strlen(SHARE_PREFIX));
    } else {
        own = sp_strdup(path);
    }
    replace_all(own, '/', '\\');
    wchar_t *wide = sp_wide(own);
    free(own);
    return wide;
}

char *sp_path_from_system(const char *path)
{
    char *slashed = sp_strdup(path);
    replace_all(slashed, '\\', '/');
    const char *rest = strncmp(slashed, "//?/", 4) == 0 ? slashed + 4 : slashed;
    char *own = NULL;
    if (isalpha((unsigned char)rest[0]) && rest[1] == ':' && rest[2] == '/') {
        own = sp_format("/%c%s", tolower((unsigned char)rest[0]), rest[3] ? rest + 2 : "");
    } else if (rest != slashed && strncmp(rest, "UNC/", 4) == 0) {
        own = sp_format(SHARE_PREFIX "%s", rest + 4);
    } else {
        own = strncmp(rest, "//", 2) == 0 ? sp_format(SHARE_PREFIX "%s", rest + 2) : sp_strdup(rest);
    }
    free(slashed);
    return own;
}

char *sp_narrow_path(const wchar_t *path)
{
    char *narrow = sp_narrow(path);
    char *own = sp_path_from_system(narrow);
    free(narrow);
    return own;
}

bool sp_fail_in_errno(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
        errno = ENOENT;
        break;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        errno = EACCES;
        break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    default:
        errno = EIO;
    }
    return false;
}
