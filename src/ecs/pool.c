#include "ecs/pool.h"

enum {
    PREFETCH_DISTANCE = 24,
};

sp_pool *sp_pool_create(const sp_component *component, uint32_t mask_bit)
{
    sp_pool *pool = sp_new(sp_pool);
    pool->component = component;
    pool->item_size = component->type.size;
    pool->mask_bit = mask_bit;
    pool->owns_memory = component->deinit || sp_type_owns_memory(&component->type);
    pool->is_plain = !pool->owns_memory && !component->needs && !component->tracked && !component->on_remove;
    return pool;
}

void sp_pool_deinit_item(const sp_pool *pool, void *item)
{
    if (pool->component->deinit) {
        pool->component->deinit(item);
    }
    sp_object_deinit(&pool->component->type, item);
}

void sp_pool_destroy(sp_pool *pool)
{
    for (uint32_t row = 0; pool->owns_memory && row < pool->count; row++) {
        sp_pool_deinit_item(pool, sp_pool_row(pool, row));
    }
    SP_EACH (sp_pool_entry *, slab, &pool->slabs) {
        free(*slab);
    }
    sp_array_deinit(&pool->slabs);
    sp_array_deinit(&pool->pages);
    sp_array_deinit(&pool->changes.indices);
    free(pool->notes);
    free(pool->owners);
    free(pool->data);
    free(pool);
}

static void grow_rows(sp_pool *pool)
{
    pool->capacity = (uint32_t)sp_hot_capacity_after(pool->capacity);
    // One row more than the capacity: scratch space, for swaps and for building a value.
    size_t rows = (size_t)pool->capacity + 1;
    pool->data = sp_grow_hot(pool->data, pool->count * pool->item_size, rows * pool->item_size);
    pool->owners = sp_grow_hot(pool->owners, pool->count * sizeof *pool->owners, rows * sizeof *pool->owners);
    if (pool->notes) {
        pool->notes = sp_realloc(pool->notes, rows, sizeof *pool->notes);
    }
}

static sp_pool_entry *cut_page(sp_pool *pool)
{
    size_t page_bytes = SP_PAGE_SIZE * sizeof(sp_pool_entry);
    if (pool->spare_pages == 0) {
        pool->spare_pages = (size_t)1 << pool->slabs.count;
        sp_array_push(&pool->slabs, sp_grow_hot(NULL, 0, pool->spare_pages * page_bytes));
    }
    pool->spare_pages--;
    return memset(pool->slabs.items[pool->slabs.count - 1] + pool->spare_pages * SP_PAGE_SIZE, 0, page_bytes);
}

sp_pool_entry *sp_pool_make_room(sp_pool *pool, uint32_t index)
{
    if (pool->count == pool->capacity) {
        grow_rows(pool);
    }
    size_t page = index >> SP_PAGE_BITS;
    if (page >= pool->pages.count) {
        sp_array_resize(&pool->pages, page + 1);
    }
    if (!pool->pages.items[page]) {
        pool->pages.items[page] = cut_page(pool);
    }
    return sp_pool_entry_of(pool, index);
}

void sp_pool_swap(sp_pool *pool, uint32_t a, uint32_t b)
{
    sp_pool_move(pool, pool->capacity, a);
    sp_pool_move(pool, a, b);
    sp_pool_move(pool, b, pool->capacity);
}

void sp_pool_get_many(const sp_pool *pool, const sp_entity *entities, size_t count, void **restrict values)
{
    for (size_t i = 0; i < count && i < PREFETCH_DISTANCE; i++) {
        __builtin_prefetch(sp_pool_entry_of(pool, entities[i].index));
    }
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count) {
            __builtin_prefetch(sp_pool_entry_of(pool, entities[i + PREFETCH_DISTANCE].index));
        }
        values[i] = sp_pool_get(pool, entities[i]);
        __builtin_prefetch(values[i]);
    }
}
