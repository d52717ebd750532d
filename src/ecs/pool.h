/// The storage of one component: a paged sparse set. Values lie packed in `data`, and pages, made only where
/// entities have the component, lead from an entity's index to its row.
/// Code outside ecs/ holds a pool only to save the look-up in a hot loop.
#pragma once

#include "ecs/component.h"

#include <string.h>

enum {
    SP_PAGE_BITS = 12,
    SP_PAGE_SIZE = 1 << SP_PAGE_BITS,
};

/// The generation is repeated here so that a look-up need not visit the entity table. It is 0 where there is no row.
typedef struct sp_pool_entry {
    uint32_t row, generation;
} sp_pool_entry;

/// The indices of the entities whose component changed, oldest first; ecs/changes.h reads it.
typedef struct sp_change_log {
    SP_ARRAY(uint32_t) indices;
    uint64_t dropped; ///< How many older entries are gone.
} sp_change_log;

typedef struct sp_pool {
    unsigned char *data;
    size_t item_size;
    uint32_t *owners; ///< Each row's entity index.
    uint32_t count, capacity;
    SP_ARRAY(sp_pool_entry *) pages;
    SP_ARRAY(sp_pool_entry *) slabs; ///< Pages are cut from these; slab n holds 2^n of them.
    size_t spare_pages;              ///< In the last slab.

    const sp_component *component;
    uint64_t *notes; ///< Each row's notes (see ecs/fields.h); NULL until one is needed.
    struct sp_group *group;
    uint32_t mask_bit; ///< Stands for this pool, and for every 32nd after it, in an entity's mask.
    bool owns_memory;
    bool is_plain; ///< Owns no memory, needs nothing, is not tracked and has no hook: adding it is a copy.
    sp_change_log changes;
} sp_pool;

static inline sp_pool_entry *sp_pool_entry_of(const sp_pool *pool, uint32_t index)
{
    size_t page = index >> SP_PAGE_BITS;
    if (page >= pool->pages.count || !pool->pages.items[page]) {
        return NULL;
    }
    return &pool->pages.items[page][index & (SP_PAGE_SIZE - 1)];
}

/// NULL if the entity has no row here.
static inline sp_pool_entry *sp_pool_find(const sp_pool *pool, sp_entity entity)
{
    sp_pool_entry *entry = sp_pool_entry_of(pool, entity.index);
    return entry && entry->generation == entity.generation && entity.generation != 0 ? entry : NULL;
}

static inline void *sp_pool_row(const sp_pool *pool, uint32_t row)
{
    return pool->data + row * pool->item_size;
}

/// Borrows the entity's value until the pool next gains or loses a row. NULL if it has none.
static inline void *sp_pool_get(const sp_pool *pool, sp_entity entity)
{
    const sp_pool_entry *entry = sp_pool_find(pool, entity);
    return entry ? sp_pool_row(pool, entry->row) : NULL;
}

/// sp_pool_get for a list of entities. In a large pool each look-up is two cache misses, one after the other;
/// here those of different entities overlap, which makes scattered look-ups about three times as fast.
void sp_pool_get_many(const sp_pool *pool, const sp_entity *entities, size_t count, void **values);

/// Copies one value. For a small one a call to memcpy costs more than the copy, and its wide loads would stall on
/// members that the caller has only just stored one by one.
static inline void sp_pool_copy(void *to, const void *from, size_t size)
{
    if (size < 8 || size > 16) {
        memcpy(to, from, size);
        return;
    }
    const size_t offsets[] = {0, 4, size - 8, size - 4};
    uint32_t words[4];
    for (size_t i = 0; i < 4; i++) {
        memcpy(&words[i], (const char *)from + offsets[i], 4);
    }
    for (size_t i = 0; i < 4; i++) {
        memcpy((char *)to + offsets[i], &words[i], 4);
    }
}

/// The entry of an entity that has a row.
static inline sp_pool_entry *sp_pool_owner_entry(const sp_pool *pool, uint32_t index)
{
    return &pool->pages.items[index >> SP_PAGE_BITS][index & (SP_PAGE_SIZE - 1)];
}

/// Overwrites one row with another, which is then free.
static inline void sp_pool_move(sp_pool *pool, uint32_t to, uint32_t from)
{
    uint32_t *owners = pool->owners;
    uint64_t *notes = pool->notes;
    uint32_t owner = owners[from];
    sp_pool_entry *entry = sp_pool_owner_entry(pool, owner);
    sp_pool_copy(sp_pool_row(pool, to), sp_pool_row(pool, from), pool->item_size);
    owners[to] = owner;
    entry->row = to;
    if (notes) {
        notes[to] = notes[from];
    }
}

/// Makes sure that there is a free row, and an entry for the index.
sp_pool_entry *sp_pool_make_room(sp_pool *pool, uint32_t index);

void sp_pool_swap(sp_pool *pool, uint32_t a, uint32_t b);

sp_pool *sp_pool_create(const sp_component *component, uint32_t mask_bit);
void sp_pool_destroy(sp_pool *pool);

/// Frees what one of its components owns.
void sp_pool_deinit_item(const sp_pool *pool, void *item);
