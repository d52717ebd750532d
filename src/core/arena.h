/// An allocator for many small things that die together. A zeroed arena is ready to use.
#pragma once

#include <stddef.h>

typedef struct sp_arena {
    struct sp_arena_block *newest;
    size_t used; ///< Bytes taken from the newest block.
} sp_arena;

/// Zeroed, aligned for any type, and valid until the arena is reset.
__attribute__((returns_nonnull)) void *sp_arena_alloc(sp_arena *arena, size_t size);

char *sp_arena_strndup(sp_arena *arena, const char *text, size_t length);
char *sp_arena_strdup(sp_arena *arena, const char *text);

/// Releases every allocation, and keeps the largest block for the next round.
void sp_arena_reset(sp_arena *arena);
void sp_arena_deinit(sp_arena *arena);
