// Frames are given by module and offset, which addr2line turns into names: Windows cannot read GCC's symbols.
#include "core/crash_system.h"

#include "core/disk.h"
#include "core/memory.h"
#include "core/windows/win32.h"

#include <signal.h>
#include <stdatomic.h>

enum {
    MOST_FRAMES = 64,
    SPARE_STACK_SIZE = 128 << 10,
};

static struct {
    void (*report)(const char *cause);
    LPTOP_LEVEL_EXCEPTION_FILTER old_filter;
    void (*old_abort)(int);
    atomic_bool has_sprung;
    uintptr_t place; ///< Of the fault, if known. The frames before it are the report's own.
} trap;

static void report_once(const char *cause, uintptr_t place)
{
    while (atomic_exchange(&trap.has_sprung, true)) {
        Sleep(INFINITE); // The thread that came first ends the program.
    }
    trap.place = place;
    trap.report(cause);
}

static const char *cause_of(DWORD code)
{
    switch (code) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_IN_PAGE_ERROR:
        return "a bad address";
    case EXCEPTION_STACK_OVERFLOW:
        return "a full stack";
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
        return "a division by zero";
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        return "a bad instruction";
    default:
        return "an exception that nothing handled";
    }
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    report_once(cause_of(record->ExceptionCode), (uintptr_t)record->ExceptionAddress);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int number)
{
    (void)number;
    report_once("a failed assertion, or no memory", 0);
}

void sp_crash_trap(void (*report)(const char *cause))
{
    trap.report = report;
    SetThreadStackGuarantee(&(ULONG){SPARE_STACK_SIZE});
    trap.old_filter = SetUnhandledExceptionFilter(on_exception);
    trap.old_abort = signal(SIGABRT, on_abort);
}

void sp_crash_untrap(void)
{
    SetUnhandledExceptionFilter(trap.old_filter);
    signal(SIGABRT, trap.old_abort);
}

void sp_crash_make_folder(char *path)
{
    sp_folder_create(path, NULL);
}

int sp_crash_open(const char *path)
{
    return sp_disk_open(path, SP_DISK_CREATE);
}

void sp_crash_write(int file, const void *bytes, size_t size)
{
    if (file >= 0) {
        sp_disk_write_all(file, bytes, size);
    }
}

void sp_crash_close(int file)
{
    if (file >= 0) {
        sp_disk_close(file);
    }
}

void sp_crash_walk_stack(void (*visit)(int file, const sp_stack_frame *frame), int file)
{
    void *addresses[MOST_FRAMES];
    size_t count = CaptureStackBackTrace(0, MOST_FRAMES, addresses, NULL);
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        first = (uintptr_t)addresses[i] == trap.place ? i : first;
    }
    for (size_t i = first; i < count; i++) {
        HMODULE module = NULL;
        wchar_t wide[MAX_PATH] = L"";
        if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, addresses[i], &module)) {
            GetModuleFileNameW(module, wide, MAX_PATH);
        }
        char *path = sp_narrow_path(wide);
        visit(file, &(sp_stack_frame){.module = path, .offset = (uintptr_t)addresses[i] - (uintptr_t)module});
        free(path);
    }
}

void sp_crash_launch(const char *const *arguments)
{
    PROCESS_INFORMATION child;
    if (sp_start_suspended(arguments[0], arguments, (HANDLE[]){NULL, NULL, NULL}, &child)) {
        ResumeThread(child.hThread);
    }
}
