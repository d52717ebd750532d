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

/// A copy of `text`; NULL gives "".
__attribute__((returns_nonnull)) char *sp_strdup(const char *text);

#define sp_new(type) ((type *)sp_alloc(1, sizeof(type)))
