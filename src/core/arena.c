#include "core/arena.h"

#include "core/memory.h"

#include <stdalign.h>
#include <string.h>

enum {
    FIRST_BLOCK_SIZE = 4096,
};

typedef struct sp_arena_block {
    struct sp_arena_block *older;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
} sp_arena_block;

static void add_block(sp_arena *arena, size_t needed)
{
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK_SIZE;
    if (size < needed) {
        size = needed;
    }
    sp_arena_block *block = sp_realloc(NULL, 1, sizeof *block + size);
    block->older = arena->newest;
    block->size = size;
    arena->newest = block;
    arena->used = 0;
}

void *sp_arena_alloc(sp_arena *arena, size_t size)
{
    size_t padded = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->newest || padded > arena->newest->size - arena->used) {
        add_block(arena, padded);
    }
    void *memory = arena->newest->bytes + arena->used;
    arena->used += padded;
    return memset(memory, 0, size);
}

char *sp_arena_strndup(sp_arena *arena, const char *text, size_t length)
{
    return memcpy(sp_arena_alloc(arena, length + 1), text, length);
}

char *sp_arena_strdup(sp_arena *arena, const char *text)
{
    return sp_arena_strndup(arena, text, strlen(text));
}

void sp_arena_reset(sp_arena *arena)
{
    while (arena->newest && arena->newest->older) {
        sp_arena_block *block = arena->newest->older;
        arena->newest->older = block->older;
        free(block);
    }
    arena->used = 0;
}

void sp_arena_deinit(sp_arena *arena)
{
    sp_arena_reset(arena);
    free(arena->newest);
    arena->newest = NULL;
}
