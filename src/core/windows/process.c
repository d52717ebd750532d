#include "core/process.h"

#include "core/memory.h"
#include "core/text.h"
#include "core/windows/win32.h"

#include <errno.h>
#include <psapi.h>

enum {
    STREAM_COUNT = 3,
    LONGEST_PATH = 32768,
};

/// A program is given one line, and splits it itself. A backslash is special only before a quotation mark.
static void append_quoted(sp_text *line, const char *word)
{
    sp_text_append(line, line->length > 0 ? " \"" : "\"");
    for (const char *at = word;; at++) {
        size_t slashes = strspn(at, "\\");
        sp_text_append_bytes(line, at, slashes);
        at += slashes;
        if (*at == '"' || *at == '\0') {
            sp_text_append_bytes(line, at - slashes, slashes);
        }
        if (*at == '\0') {
            break;
        }
        sp_text_printf(line, *at == '"' ? "\\%c" : "%c", *at);
    }
    sp_text_append(line, "\"");
}

/// Other programs know nothing of our absolute paths.
static wchar_t *command_line_of(const char *const *arguments)
{
    sp_text line = {0};
    for (const char *const *word = arguments; *word; word++) {
        wchar_t *path = (*word)[0] == '/' && strchr(*word + 1, '/') ? sp_wide_path(*word) : NULL;
        char *spelt = path ? sp_narrow(path) : sp_strdup(*word);
        append_quoted(&line, spelt);
        free(spelt);
        free(path);
    }
    wchar_t *wide = sp_wide(sp_or_empty(line.chars));
    sp_text_deinit(&line);
    return wide;
}

static bool create(const char *program, const char *const *arguments, STARTUPINFOEXW *start,
                   PROCESS_INFORMATION *started)
{
    wchar_t *file = program ? sp_wide_path(program) : NULL;
    wchar_t *line = command_line_of(arguments);
    DWORD flags = CREATE_SUSPENDED | CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT;
    bool ok = CreateProcessW(file, line, NULL, NULL, TRUE, flags, NULL, NULL, &start->StartupInfo, started) ||
              sp_fail_in_errno();
    free(line);
    free(file);
    return ok;
}

/// The handles are listed, since a pipe that another thread's child had inherited too would never be seen to end.
bool sp_start_suspended(const char *program, const char *const *arguments, HANDLE streams[3],
                        PROCESS_INFORMATION *started)
{
    HANDLE self = GetCurrentProcess();
    HANDLE given[STREAM_COUNT] = {NULL};
    HANDLE listed[STREAM_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < STREAM_COUNT; i++) {
        if (streams[i] && streams[i] != INVALID_HANDLE_VALUE &&
            DuplicateHandle(self, streams[i], self, &given[i], 0, TRUE, DUPLICATE_SAME_ACCESS)) {
            listed[count++] = given[i];
        }
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = given[0],
                             .hStdOutput = given[1],
                             .hStdError = given[2]},
                            sp_alloc(size, 1)};
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, listed,
                              count * sizeof *listed, NULL, NULL);
    bool ok = create(program, arguments, &start, started);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    for (size_t i = 0; i < count; i++) {
        CloseHandle(listed[i]);
    }
    return ok;
}

static sp_process_result wait_for(PROCESS_INFORMATION child)
{
    ResumeThread(child.hThread);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 0;
    FILETIME times[4] = {0};
    PROCESS_MEMORY_COUNTERS memory = {0};
    GetExitCodeProcess(child.hProcess, &status);
    GetProcessTimes(child.hProcess, &times[0], &times[1], &times[2], &times[3]);
    GetProcessMemoryInfo(child.hProcess, &memory, sizeof memory);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return (sp_process_result){(int)status, (double)(sp_ticks_of(times[2]) + sp_ticks_of(times[3])) * SP_SECONDS_A_TICK,
                               (double)memory.PeakWorkingSetSize / (1 << 20)};
}

bool sp_process_run(const char *const *arguments, sp_process_result *result, sp_error *err)
{
    return sp_process_run_into(arguments, NULL, result, err);
}

bool sp_process_run_into(const char *const *arguments, const char *output, sp_process_result *result, sp_error *err)
{
    wchar_t *path = output ? sp_wide_path(output) : NULL;
    HANDLE sink = path ? CreateFileW(path, GENERIC_WRITE, FILE_SHARE_READ, NULL, CREATE_ALWAYS, 0, NULL)
                       : GetStdHandle(STD_ERROR_HANDLE);
    bool has_file = path && sink != INVALID_HANDLE_VALUE;
    PROCESS_INFORMATION child;
    bool ok = (!path || has_file || sp_fail_in_errno()) &&
              sp_start_suspended(NULL, arguments, (HANDLE[]){GetStdHandle(STD_INPUT_HANDLE), sink, sink}, &child);
    if (ok) {
        *result = wait_for(child);
    } else {
        sp_error_set(err, SP_ERR_IO, "cannot run %s: %s", arguments[0], strerror(errno));
    }
    if (has_file) {
        CloseHandle(sink);
    }
    free(path);
    return ok;
}

char *sp_process_own_path(void)
{
    wchar_t *wide = sp_alloc(LONGEST_PATH, sizeof *wide);
    char *path = GetModuleFileNameW(NULL, wide, LONGEST_PATH) > 0 ? sp_narrow_path(wide) : sp_strdup("sprawl");
    free(wide);
    return path;
}

long sp_process_id(void)
{
    return (long)GetCurrentProcessId();
}
