/// The queue of a search for the cheapest way: it gives back the candidate with the least estimate.
#pragma once

#include "core/array.h"

#include <stdint.h>

typedef struct sp_candidate {
    float estimate; ///< Of the whole way through it.
    float cost;     ///< Of the way to it.
    uint32_t number;
} sp_candidate;

/// A zeroed one is empty. Its first item is the least.
typedef SP_ARRAY(sp_candidate) sp_heap;

static inline void sp_heap_push(sp_heap *heap, sp_candidate added)
{
    size_t at = heap->count;
    sp_array_push(heap, added);
    for (; at > 0 && added.estimate < heap->items[(at - 1) / 2].estimate; at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = added;
}

/// It must not be empty.
static inline sp_candidate sp_heap_pop(sp_heap *heap)
{
    sp_candidate *items = heap->items;
    sp_candidate best = items[0];
    sp_candidate last = items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; child = 2 * at + 1) {
        child += items[child + 1].estimate < items[child].estimate; // One past the end is `last`, which is harmless.
        if (items[child].estimate >= last.estimate) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return best;
}
