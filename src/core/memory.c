#include "core/memory.h"

#include "core/host.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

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
    if (size < SP_HUGE_PAGE_SIZE / 2) {
        return sp_realloc(block, 1, size);
    }
    size_t padded = (size + SP_HUGE_PAGE_SIZE - 1) / SP_HUGE_PAGE_SIZE * SP_HUGE_PAGE_SIZE;
    void *grown = checked(sp_host_allocate_huge(padded), 1, size);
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
