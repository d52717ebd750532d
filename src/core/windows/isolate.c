// A program can be started only from a file, so it and its input go into a temporary folder.
#include "core/isolate.h"

#include "core/disk.h"
#include "core/memory.h"
#include "core/path.h"
#include "core/system.h"
#include "core/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <psapi.h>

enum {
    MILLISECONDS_BETWEEN_CHECKS = 2,
    PIPE_SIZE = 1 << 20,
    BLOCK_SIZE = 1 << 16,
};

#define STATUS_OF_MISSING_LIBRARY 0xC0000135U

typedef struct child {
    char *folder;
    HANDLE job, output;
    PROCESS_INFORMATION started;
} child;

static void close_handle(HANDLE handle)
{
    if (handle && handle != INVALID_HANDLE_VALUE) {
        CloseHandle(handle);
    }
}

/// All that is in it ends with its handle, and so with us. A crash there shows no dialog.
static HANDLE make_job(void)
{
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        {.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION}};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

static bool start(const sp_isolated *run, child *c)
{
    char *program = sp_path_join(c->folder, "program.exe");
    char *input_path = sp_path_join(c->folder, "input");
    bool ok = sp_file_write_unsynced(program, run->program, run->program_size) &&
              sp_file_write_unsynced(input_path, run->input, run->input_size);
    int input = ok ? sp_disk_open(input_path, SP_DISK_READ) : -1;
    HANDLE streams[] = {input >= 0 ? (HANDLE)_get_osfhandle(input) : NULL, NULL,
                        CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL)};
    ok = input >= 0 && (CreatePipe(&c->output, &streams[1], NULL, PIPE_SIZE) || sp_fail_in_errno()) &&
         sp_start_suspended(program, run->arguments, streams, &c->started);
    if (ok) {
        c->job = make_job();
        AssignProcessToJobObject(c->job, c->started.hProcess);
        ResumeThread(c->started.hThread);
    }
    close_handle(streams[1]);
    close_handle(streams[2]);
    if (input >= 0) {
        sp_disk_close(input);
    }
    free(input_path);
    free(program);
    return ok;
}

static size_t resident_size(const child *c)
{
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(c->started.hProcess, &counters, sizeof counters);
    return counters.WorkingSetSize;
}

/// False at the end of the file.
static bool read_some(HANDLE file, sp_text *text)
{
    char block[BLOCK_SIZE];
    DWORD size = 0;
    bool ok = ReadFile(file, block, sizeof block, &size, NULL);
    sp_text_append_bytes(text, block, size);
    return ok && size > 0;
}

static bool collect(const sp_isolated *run, const child *c, sp_text *output, sp_error *err)
{
    for (double deadline = sp_time_now() + run->max_seconds; sp_time_now() < deadline;) {
        if (run->cancelled && atomic_load(run->cancelled)) {
            return sp_fail(err, SP_ERR_LIMIT, "was stopped");
        }
        DWORD waiting = 0;
        if (!PeekNamedPipe(c->output, NULL, 0, NULL, &waiting, NULL) ||
            (waiting > 0 && !read_some(c->output, output))) {
            return true;
        }
        if (output->length > run->max_memory || resident_size(c) > run->max_memory) {
            return sp_fail(err, SP_ERR_LIMIT, "needed more memory than the limit of %zu MiB", run->max_memory >> 20);
        }
        Sleep(waiting > 0 ? 0 : MILLISECONDS_BETWEEN_CHECKS);
    }
    return sp_fail(err, SP_ERR_LIMIT, "took longer than the limit of %g s", run->max_seconds);
}

static bool finish(const child *c, bool has_ended, sp_error *err)
{
    if (!has_ended) {
        TerminateProcess(c->started.hProcess, 1);
    }
    WaitForSingleObject(c->started.hProcess, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(c->started.hProcess, &status);
    if (!has_ended || status == 0) {
        return has_ended;
    }
    if (status == STATUS_OF_MISSING_LIBRARY) {
        return sp_fail(err, SP_ERR_UNSUPPORTED, "could not be started (a library that it needs is not installed)");
    }
    return sp_fail(err, SP_ERR_SYNTAX, "crashed (status 0x%lX)", status);
}

bool sp_isolated_run(const sp_isolated *run, sp_text *output, sp_error *err)
{
    child c = {sp_folder_create_temporary(NULL)};
    bool ok = c.folder && start(run, &c)
                  ? finish(&c, collect(run, &c, output, err), err)
                  : sp_fail(err, SP_ERR_UNSUPPORTED, "could not be started (%s)", strerror(errno));
    const HANDLE handles[] = {c.output, c.started.hThread, c.started.hProcess, c.job};
    for (size_t i = 0; i < SP_COUNT(handles); i++) {
        close_handle(handles[i]);
    }
    if (c.folder) {
        sp_file_remove_tree(c.folder);
    }
    free(c.folder);
    return ok;
}

/// The job ends it if its parent dies, so it needs no limit of its own.
FILE *sp_isolated_begin(double max_seconds, sp_text *input)
{
    (void)max_seconds;
    while (read_some(GetStdHandle(STD_INPUT_HANDLE), input)) {
    }
    int file = _dup(_fileno(stdout));
    _setmode(file, _O_BINARY);
    _dup2(_fileno(stderr), _fileno(stdout));
    return _fdopen(file, "wb");
}
