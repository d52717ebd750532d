/// What the Windows side shares: its headers, and its way of spelling text. Whatever is returned is the caller's to
/// free.
#pragma once

#include "core/error.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

wchar_t *sp_wide(const char *text);
char *sp_narrow(const wchar_t *text);

/// From one of our paths (core/disk.h), and back.
wchar_t *sp_wide_path(const char *path);
char *sp_narrow_path(const wchar_t *path);

/// Sets errno to what is nearest to the system's last error, and returns false.
bool sp_fail_in_errno(void);

/// Starts a program that inherits only those three handles, as its standard input, output and error. `program` is its
/// file; if that is NULL, the first argument is looked for on the PATH. It starts suspended. On failure, errno is set.
bool sp_start_suspended(const char *program, const char *const *arguments, HANDLE streams[3],
                        PROCESS_INFORMATION *started);

static inline uint64_t sp_ticks_of(FILETIME time)
{
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

#define SP_SECONDS_A_TICK 1e-7
