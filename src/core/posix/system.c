#include "core/system.h"

#include <linux/sched.h>
#include <malloc.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static double read_clock(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double sp_time_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

void sp_time_sleep(double seconds)
{
    if (seconds > 0) {
        time_t whole = (time_t)seconds;
        nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
    }
}

void sp_time_of_day(char *out, size_t size)
{
    time_t now = time(NULL);
    struct tm local = {0};
    localtime_r(&now, &local);
    strftime(out, size, "%H:%M:%S", &local);
}

double sp_process_cpu_seconds(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double sp_process_memory_mb(void)
{
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    const char *resident = file && fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    if (file) {
        fclose(file);
    }
    return resident ? strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE) / (1 << 20) : 0;
}

double sp_process_peak_memory_mb(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024.0;
}

void sp_thread_work_in_background(void)
{
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
}

uint64_t sp_system_entropy(void)
{
    uint64_t bits = 0;
    if (getrandom(&bits, sizeof bits, GRND_NONBLOCK) != sizeof bits) {
        bits = (uint64_t)(sp_time_now() * 1e9) ^ (uint64_t)getpid() << 40;
    }
    return bits;
}

bool sp_stream_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

void sp_process_release_free_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
