/// An allocator for many small blocks whose sizes the caller remembers. Blocks of one size lie side by side, so those
/// that were made one after another are read one after another, as an array is. A zeroed one is ready to use.
#pragma once

#include "core/arena.h"

enum {
    SP_SLAB_STEP = 8,      ///< Sizes are rounded up to this, and blocks aligned to it.
    SP_SLAB_LARGEST = 256, ///< Larger blocks come from the heap.
};

typedef struct sp_slabs {
    void *free_blocks[SP_SLAB_LARGEST / SP_SLAB_STEP + 1]; ///< By size class; each block points to the next.
    sp_arena memory;
} sp_slabs;

/// Makes a block from NULL, resizes one, or frees it for a `size` of 0.
void *sp_slabs_resize(sp_slabs *slabs, void *block, size_t old_size, size_t size);

/// Blocks larger than SP_SLAB_LARGEST must have been freed.
void sp_slabs_deinit(sp_slabs *slabs);
