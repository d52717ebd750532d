#define _DEFAULT_SOURCE // For madvise.

#include "core/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
};

static void *checked(void *block, size_t count, size_t item_size)
{
    if (!block) {
        fprintf(stderr, "sprawl: out of memory (asked for %zu items of %zu bytes)\n", count, item_size);
        abort();
    }
    return block;
}

void *sp_alloc(size_t count, size_t item_size)
{
    return checked(calloc(count ? count : 1, item_size ? item_size : 1), count, item_size);
}

void *sp_realloc(void *block, size_t count, size_t item_size)
{
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size)) {
        return checked(NULL, count, item_size);
    }
    return checked(realloc(block, size ? size : 1), count, item_size);
}

void *sp_grow_hot(void *block, size_t old_size, size_t size)
{
    if (size < HUGE_PAGE_SIZE / 2) {
        return sp_realloc(block, 1, size);
    }
    size_t padded = (size + HUGE_PAGE_SIZE - 1) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE;
    void *grown = checked(aligned_alloc(HUGE_PAGE_SIZE, padded), 1, size);
#ifdef MADV_HUGEPAGE
    madvise(grown, padded, MADV_HUGEPAGE);
#endif
    if (block) {
        memcpy(grown, block, old_size);
        free(block);
    }
    return grown;
}

char *sp_strdup(const char *text)
{
    const char *source = text ? text : "";
    size_t size = strlen(source) + 1;
    return memcpy(sp_realloc(NULL, size, 1), source, size);
}
