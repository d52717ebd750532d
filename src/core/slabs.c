#include "core/slabs.h"

#include "core/memory.h"

#include <string.h>

enum {
    SLAB_SIZE = 16384,
};

static size_t class_of(size_t size)
{
    return (size + SP_SLAB_STEP - 1) / SP_SLAB_STEP;
}

static void give_back(sp_slabs *slabs, void *block, size_t size)
{
    if (size > SP_SLAB_LARGEST) {
        free(block);
    } else if (block) {
        *(void **)block = slabs->free_blocks[class_of(size)];
        slabs->free_blocks[class_of(size)] = block;
    }
}

static void *take(sp_slabs *slabs, size_t size)
{
    if (size > SP_SLAB_LARGEST) {
        return sp_realloc(NULL, 1, size);
    }
    void **first = &slabs->free_blocks[class_of(size)];
    if (!*first) {
        size_t stride = class_of(size) * SP_SLAB_STEP;
        char *slab = sp_arena_alloc(&slabs->memory, SLAB_SIZE);
        for (size_t i = SLAB_SIZE / stride - 1; i > 0; i--) {
            give_back(slabs, slab + i * stride, size);
        }
        return slab;
    }
    void *block = *first;
    *first = *(void **)block;
    return block;
}

void *sp_slabs_resize(sp_slabs *slabs, void *block, size_t old_size, size_t size)
{
    if (old_size > SP_SLAB_LARGEST && size > SP_SLAB_LARGEST) {
        return sp_realloc(block, 1, size);
    }
    void *fresh = size > 0 ? take(slabs, size) : NULL;
    if (fresh && block) {
        memcpy(fresh, block, old_size < size ? old_size : size);
    }
    give_back(slabs, block, old_size);
    return fresh;
}

void sp_slabs_deinit(sp_slabs *slabs)
{
    sp_arena_deinit(&slabs->memory);
    *slabs = (sp_slabs){0};
}
