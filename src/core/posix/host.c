#define _GNU_SOURCE // For madvise and sched_getaffinity.

#include "core/host.h"

#include "core/text.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void sp_host_start(int *count, char ***arguments) // NOLINT(readability-non-const-parameter): its twin writes them.
{
    (void)count;
    (void)arguments;
}

int sp_host_processor_count(void)
{
    cpu_set_t allowed;
    bool is_known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    long count = is_known ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

bool sp_host_has_desktop(void)
{
    return !sp_is_empty(getenv("DISPLAY")) || !sp_is_empty(getenv("WAYLAND_DISPLAY"));
}

void sp_host_set_variable(const char *name, const char *value, bool replaces)
{
    setenv(name, value, replaces);
}

void *sp_host_allocate_huge(size_t size)
{
    void *block = aligned_alloc(SP_HUGE_PAGE_SIZE, size);
#ifdef MADV_HUGEPAGE
    madvise(block, block ? size : 0, MADV_HUGEPAGE);
#endif
    return block;
}
