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

/// Copies one value. Most components are small, and for those a call to memcpy costs more than the copy.
static inline void sp_pool_copy(const sp_pool *pool, void *to, const void *from)
{
    size_t size = pool->item_size;
    if (size >= 8 && size <= 16) {
        memcpy(to, from, 8);
        memcpy((char *)to + size - 8, (const char *)from + size - 8, 8);
    } else {
        memcpy(to, from, size);
    }
}

void sp_pool_grow(sp_pool *pool);
sp_pool_entry *sp_pool_add_page(sp_pool *pool, uint32_t index);

/// Gives an entity that has no row the next one, and returns its value, not yet initialised.
static inline void *sp_pool_insert(sp_pool *pool, sp_entity entity)
{
    if (pool->count == pool->capacity) {
        sp_pool_grow(pool);
    }
    sp_pool_entry *entry = sp_pool_entry_of(pool, entity.index);
    if (!entry) {
        entry = sp_pool_add_page(pool, entity.index);
    }
    uint32_t row = pool->count++;
    *entry = (sp_pool_entry){row, entity.generation};
    pool->owners[row] = entity.index;
    if (pool->notes) {
        pool->notes[row] = 0;
    }
    return sp_pool_row(pool, row);
}

/// Overwrites one row with another, which is then free.
static inline void sp_pool_move(sp_pool *pool, uint32_t to, uint32_t from)
{
    if (to == from) {
        return;
    }
    uint32_t owner = pool->owners[from];
    sp_pool_copy(pool, sp_pool_row(pool, to), sp_pool_row(pool, from));
    pool->owners[to] = owner;
    pool->pages.items[owner >> SP_PAGE_BITS][owner & (SP_PAGE_SIZE - 1)].row = to;
    if (pool->notes) {
        pool->notes[to] = pool->notes[from];
    }
}

void sp_pool_swap(sp_pool *pool, uint32_t a, uint32_t b);

sp_pool *sp_pool_create(const sp_component *component, uint32_t mask_bit);
void sp_pool_destroy(sp_pool *pool);
