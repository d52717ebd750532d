#define _CRT_RAND_S

#include "core/system.h"

#include "core/build_id.h"
#include "core/hash.h"
#include "core/windows/win32.h"

#include <io.h>
#include <malloc.h>
#include <psapi.h>
#include <stdlib.h>

#define FINE_TIMER 2 // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which MinGW 10's headers lack.

static const double bytes_a_megabyte = 1 << 20;

double sp_time_now(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

/// Sleep() alone counts in the system's ticks, which are longer than a frame can spare.
void sp_time_sleep(double seconds)
{
    if (!(seconds > 0)) {
        return;
    }
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, FINE_TIMER, TIMER_ALL_ACCESS);
    LARGE_INTEGER due = {.QuadPart = -(LONGLONG)(seconds / SP_SECONDS_A_TICK)};
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep((DWORD)(seconds * 1000) + 1);
    }
    if (timer) {
        CloseHandle(timer);
    }
}

void sp_time_of_day(char *out, size_t size)
{
    SYSTEMTIME now;
    GetLocalTime(&now);
    snprintf(out, size, "%02d:%02d:%02d", now.wHour, now.wMinute, now.wSecond);
}

double sp_process_cpu_seconds(void)
{
    FILETIME times[4] = {0};
    GetProcessTimes(GetCurrentProcess(), &times[0], &times[1], &times[2], &times[3]);
    return (double)(sp_ticks_of(times[2]) + sp_ticks_of(times[3])) * SP_SECONDS_A_TICK;
}

static PROCESS_MEMORY_COUNTERS own_memory(void)
{
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters;
}

double sp_process_memory_mb(void)
{
    return (double)own_memory().WorkingSetSize / bytes_a_megabyte;
}

double sp_process_peak_memory_mb(void)
{
    return (double)own_memory().PeakWorkingSetSize / bytes_a_megabyte;
}

void sp_process_release_free_memory(void)
{
    _heapmin();
}

void sp_thread_work_in_background(void)
{
    SetThreadPriorityBoost(GetCurrentThread(), TRUE);
}

uint64_t sp_system_entropy(void)
{
    unsigned halves[2];
    if (rand_s(&halves[0]) != 0 || rand_s(&halves[1]) != 0) {
        return (uint64_t)(sp_time_now() * 1e9) ^ (uint64_t)GetCurrentProcessId() << 40;
    }
    return (uint64_t)halves[0] << 32 | halves[1];
}

/// _isatty says the same of NUL.
bool sp_stream_is_terminal(FILE *stream)
{
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) && SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

extern const IMAGE_DOS_HEADER __ImageBase; // The linker's name for the file that this code is in.

uint64_t sp_build_id(void)
{
    const IMAGE_NT_HEADERS *headers = (const void *)((const char *)&__ImageBase + __ImageBase.e_lfanew);
    uint64_t id = sp_hash_combine(headers->FileHeader.TimeDateStamp, headers->OptionalHeader.CheckSum);
    return sp_hash_combine(id, headers->OptionalHeader.SizeOfImage);
}
