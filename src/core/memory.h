/// Heap allocation. Running out of memory ends the program with a message, so no call here returns NULL;
/// readers check sizes against docs/limits.md before they allocate. Release everything with free().
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define SP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/// Zeroed room for `count` items.
__attribute__((returns_nonnull)) void *sp_alloc(size_t count, size_t item_size);

/// Resizes a block, which may be NULL. The added part is not zeroed.
__attribute__((returns_nonnull)) void *sp_realloc(void *block, size_t count, size_t item_size);

/// Grows a block that is read at random, or makes one from NULL. Once it is large it lies in huge pages where the
/// system has them, which spares most page faults and address-translation misses. The added part is not zeroed.
__attribute__((returns_nonnull)) void *sp_grow_hot(void *block, size_t old_size, size_t size);

/// The next capacity for such a block. A large one takes a long step, since pages cost nothing until they are
/// touched and each step is a copy.
static inline size_t sp_hot_capacity_after(size_t capacity)
{
    size_t factor = capacity < 16384 || capacity >= (1 << 23) ? 2 : 8;
    return capacity ? capacity * factor : 16;
}

/// A copy of `text`; NULL gives "".
__attribute__((returns_nonnull)) char *sp_strdup(const char *text);

#define sp_new(type) ((type *)sp_alloc(1, sizeof(type)))
