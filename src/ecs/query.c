#include "ecs/world_private.h"

#include <assert.h>

sp_query sp_query_begin(const sp_world *world, const sp_component *const *components)
{
    sp_query query = {.world = world};
    for (; *components; components++) {
        assert(query.pool_count < SP_QUERY_MAX);
        const sp_pool *pool = sp_world_find_pool(world, *components);
        if (!pool) {
            return (sp_query){.world = world};
        }
        if (!query.smallest || pool->count < query.smallest->count) {
            query.smallest = pool;
        }
        query.pools[query.pool_count++] = pool;
    }
    return query;
}

static bool fetch_items(sp_query *query)
{
    for (size_t i = 0; i < query->pool_count; i++) {
        query->items[i] = sp_pool_get(query->pools[i], query->entity);
        if (!query->items[i]) {
            return false;
        }
    }
    return true;
}

bool sp_query_next(sp_query *query)
{
    while (query->smallest && query->next_row < query->smallest->count) {
        uint32_t index = query->smallest->owners[query->next_row++];
        query->entity = (sp_entity){index, query->world->slots.items[index].generation};
        if (fetch_items(query)) {
            return true;
        }
    }
    return false;
}

void sp_group_admit(sp_group *group, sp_entity entity)
{
    uint32_t rows[SP_QUERY_MAX];
    for (size_t i = 0; i < group->pool_count; i++) {
        const sp_pool_entry *entry = sp_pool_find(group->pools[i], entity);
        if (!entry) {
            return;
        }
        rows[i] = entry->row;
    }
    for (size_t i = 0; i < group->pool_count; i++) {
        if (rows[i] != group->size) {
            sp_pool_swap(group->pools[i], rows[i], group->size);
        }
    }
    group->size++;
}

static sp_entity owner_of_row(const sp_pool *pool, size_t row)
{
    uint32_t index = pool->owners[row];
    return (sp_entity){index, sp_pool_owner_entry(pool, index)->generation};
}

sp_group *sp_group_of(sp_world *world, const sp_component *const *components)
{
    sp_pool *first = sp_world_pool(world, components[0]);
    if (first->group) {
        for (; *components; components++) {
            assert(sp_world_pool(world, *components)->group == first->group);
        }
        return first->group;
    }
    sp_group *group = sp_new(sp_group);
    group->is_plain = true;
    for (; *components; components++) {
        sp_pool *pool = sp_world_pool(world, *components);
        assert(group->pool_count < SP_QUERY_MAX && !pool->group);
        pool->group = group;
        group->pools[group->pool_count++] = pool;
        group->pool_mask |= pool->mask_bit;
        group->is_plain = group->is_plain && pool->is_plain;
    }
    for (uint32_t row = 0; row < first->count; row++) {
        sp_group_admit(group, owner_of_row(first, row));
    }
    sp_array_push(&world->groups, group);
    return group;
}

size_t sp_group_size(const sp_group *group)
{
    return group->size;
}

void *sp_group_column(const sp_group *group, const sp_component *component)
{
    for (size_t i = 0; i < group->pool_count; i++) {
        if (group->pools[i]->component == component) {
            return group->pools[i]->data;
        }
    }
    assert(false && "the component is not in the group");
    return NULL;
}

sp_entity sp_group_entity(const sp_group *group, size_t row)
{
    return owner_of_row(group->pools[0], row);
}
