#include "ecs/pool.h"

sp_pool *sp_pool_create(const sp_component *component, uint32_t mask_bit)
{
    sp_pool *pool = sp_new(sp_pool);
    pool->component = component;
    pool->item_size = component->type.size;
    pool->mask_bit = mask_bit;
    pool->owns_memory = sp_type_owns_memory(&component->type);
    pool->is_plain = !pool->owns_memory && !component->needs && !component->tracked && !component->on_remove;
    return pool;
}

void sp_pool_destroy(sp_pool *pool)
{
    for (uint32_t row = 0; pool->owns_memory && row < pool->count; row++) {
        sp_object_deinit(&pool->component->type, sp_pool_row(pool, row));
    }
    SP_EACH (sp_pool_entry *, page, &pool->pages) {
        free(*page);
    }
    sp_array_deinit(&pool->pages);
    sp_array_deinit(&pool->changes.indices);
    free(pool->notes);
    free(pool->owners);
    free(pool->data);
    free(pool);
}

void sp_pool_grow(sp_pool *pool)
{
    pool->capacity = pool->capacity ? pool->capacity * 2 : 16;
    // One row more than the capacity: sp_pool_swap's scratch space.
    size_t rows = (size_t)pool->capacity + 1;
    pool->data = sp_realloc(pool->data, rows, pool->item_size);
    pool->owners = sp_realloc(pool->owners, rows, sizeof *pool->owners);
    if (pool->notes) {
        pool->notes = sp_realloc(pool->notes, rows, sizeof *pool->notes);
    }
}

sp_pool_entry *sp_pool_add_page(sp_pool *pool, uint32_t index)
{
    size_t page = index >> SP_PAGE_BITS;
    if (page >= pool->pages.count) {
        sp_array_resize(&pool->pages, page + 1);
    }
    pool->pages.items[page] = sp_alloc(SP_PAGE_SIZE, sizeof(sp_pool_entry));
    return sp_pool_entry_of(pool, index);
}

void sp_pool_swap(sp_pool *pool, uint32_t a, uint32_t b)
{
    sp_pool_move(pool, pool->capacity, a);
    sp_pool_move(pool, a, b);
    sp_pool_move(pool, b, pool->capacity);
}
