// Structural changes: entities and their components coming and going. Each has a short path for plain data, with
// the rest kept out of line so that the short path stays in registers.
#include "ecs/world_private.h"

#define OUT_OF_LINE __attribute__((noinline))

static bool is_alive(const sp_world *world, sp_entity entity)
{
    return entity.index < world->slots.count && world->slots.items[entity.index].generation == entity.generation &&
           (entity.generation & 1);
}

bool sp_world_is_alive(const sp_world *world, sp_entity entity)
{
    return is_alive(world, entity);
}

size_t sp_world_entity_count(const sp_world *world)
{
    return world->alive_count;
}

sp_entity sp_world_new_entity(sp_world *world)
{
    world->alive_count++;
    if (world->first_free == 0) {
        sp_array_push(&world->slots, (sp_entity_slot){.generation = 1});
        return (sp_entity){(uint32_t)world->slots.count - 1, 1};
    }
    uint32_t index = world->first_free - 1;
    sp_entity_slot *slot = &world->slots.items[index];
    world->first_free = slot->next_free;
    slot->pool_mask = 0;
    return (sp_entity){index, ++slot->generation};
}

static inline void *insert_row(sp_world *world, sp_entity entity, sp_pool *pool, const void *value)
{
    void *row = sp_pool_insert(pool, entity);
    if (value && !pool->owns_memory) {
        sp_pool_copy(pool, row, value);
    } else {
        sp_object_init(&pool->component->type, row, value);
    }
    uint32_t mask = world->slots.items[entity.index].pool_mask |= pool->mask_bit;
    if (pool->group && (mask & pool->group->pool_mask) == pool->group->pool_mask) {
        sp_group_admit(pool->group, entity);
        return sp_pool_get(pool, entity);
    }
    return row;
}

OUT_OF_LINE static void *add_with_needs(sp_world *world, sp_entity entity, sp_pool *pool, const void *value)
{
    insert_row(world, entity, pool, value);
    sp_changes_record(world, pool, entity);
    for (const sp_need *need = pool->component->needs; need && need->component; need++) {
        sp_pool *needed = sp_world_pool(world, need->component);
        if (!sp_pool_find(needed, entity)) {
            add_with_needs(world, entity, needed, need->preset);
            *sp_pool_notes(needed, entity) = SP_NOTE_IMPLIED;
        }
    }
    return sp_pool_get(pool, entity);
}

OUT_OF_LINE static void *add_again(sp_world *world, sp_entity entity, sp_pool *pool, const void *value)
{
    void *row = sp_pool_get(pool, entity);
    if (value) {
        sp_object_deinit(&pool->component->type, row);
        sp_object_init(&pool->component->type, row, value);
        sp_changes_record(world, pool, entity);
    }
    if (pool->notes) {
        *sp_pool_notes(pool, entity) &= ~SP_NOTE_IMPLIED;
    }
    return row;
}

void *sp_add_to_pool(sp_world *world, sp_entity entity, sp_pool *pool, const void *value)
{
    if (!is_alive(world, entity)) {
        return NULL;
    }
    if (sp_pool_find(pool, entity)) {
        return add_again(world, entity, pool, value);
    }
    return pool->is_plain ? insert_row(world, entity, pool, value) : add_with_needs(world, entity, pool, value);
}

void *sp_add(sp_world *world, sp_entity entity, const sp_component *component, const void *value)
{
    return sp_add_to_pool(world, entity, sp_world_pool(world, component), value);
}

/// Moves the entity at `row` just past the group's end, in all of the group's pools.
OUT_OF_LINE static void leave_group(sp_group *group, uint32_t row)
{
    group->size--;
    for (size_t i = 0; row != group->size && i < group->pool_count; i++) {
        sp_pool_swap(group->pools[i], row, group->size);
    }
}

static inline void erase_row(sp_pool *pool, sp_pool_entry *entry)
{
    if (pool->group && entry->row < pool->group->size) {
        leave_group(pool->group, entry->row);
    }
    sp_pool_move(pool, entry->row, --pool->count);
    entry->generation = 0;
}

OUT_OF_LINE static void remove_with_hooks(sp_world *world, sp_entity entity, sp_pool *pool)
{
    if (pool->component->on_remove) {
        pool->component->on_remove(world, entity);
    }
    sp_pool_entry *entry = sp_pool_find(pool, entity);
    if (entry) {
        sp_object_deinit(&pool->component->type, sp_pool_row(pool, entry->row));
        erase_row(pool, entry);
        sp_changes_record(world, pool, entity);
    }
}

static inline void remove_row(sp_world *world, sp_entity entity, sp_pool *pool)
{
    sp_pool_entry *entry = sp_pool_find(pool, entity);
    if (entry && pool->is_plain) {
        erase_row(pool, entry);
    } else if (entry) {
        remove_with_hooks(world, entity, pool);
    }
}

void sp_remove_from_pool(sp_world *world, sp_entity entity, sp_pool *pool)
{
    // The entity's mask keeps the bit, which other pools may share; a spare bit costs one look-up at deletion.
    remove_row(world, entity, pool);
}

void sp_remove(sp_world *world, sp_entity entity, const sp_component *component)
{
    sp_pool *pool = sp_world_find_pool(world, component);
    if (pool) {
        remove_row(world, entity, pool);
    }
}

/// Takes a member out of all of a plain group's pools at once, which spares the swaps of leaving it first.
static inline bool erase_from_group(sp_group *group, sp_entity entity)
{
    const sp_pool_entry *first = sp_pool_find(group->pools[0], entity);
    if (!first || first->row >= group->size) {
        return false;
    }
    uint32_t row = first->row;
    uint32_t last = --group->size;
    for (size_t i = 0; i < group->pool_count; i++) {
        sp_pool *pool = group->pools[i];
        sp_pool_move(pool, row, last);
        sp_pool_move(pool, last, --pool->count);
        pool->pages.items[entity.index >> SP_PAGE_BITS][entity.index & (SP_PAGE_SIZE - 1)].generation = 0;
    }
    return true;
}

/// Removes whatever one bit of the entity's mask stands for, and clears the bit.
static inline void remove_under_bit(sp_world *world, sp_entity entity, unsigned bit)
{
    uint32_t *mask = &world->slots.items[entity.index].pool_mask;
    *mask &= ~(1U << bit);
    for (size_t i = bit; i < world->pools.count; i += 32) {
        sp_pool *pool = world->pools.items[i];
        if (!(pool->group && pool->group->is_plain && erase_from_group(pool->group, entity))) {
            remove_row(world, entity, pool);
        }
    }
}

void sp_world_delete_entity(sp_world *world, sp_entity entity)
{
    // A hook may add components, or delete this very entity, so both are read afresh each time round.
    while (is_alive(world, entity)) {
        sp_entity_slot *slot = &world->slots.items[entity.index];
        if (slot->pool_mask != 0) {
            remove_under_bit(world, entity, (unsigned)__builtin_ctz(slot->pool_mask));
            continue;
        }
        world->alive_count--;
        if (++slot->generation != 0) { // A slot whose generations have run out is retired.
            slot->next_free = world->first_free;
            world->first_free = entity.index + 1;
        }
        return;
    }
}

const void *sp_get(const sp_world *world, sp_entity entity, const sp_component *component)
{
    const sp_pool *pool = sp_world_find_pool(world, component);
    return pool ? sp_pool_get(pool, entity) : NULL;
}

void *sp_modify(sp_world *world, sp_entity entity, const sp_component *component)
{
    sp_pool *pool = sp_world_find_pool(world, component);
    void *value = pool ? sp_pool_get(pool, entity) : NULL;
    if (value) {
        sp_changes_record(world, pool, entity);
    }
    return value;
}

size_t sp_count(const sp_world *world, const sp_component *component)
{
    const sp_pool *pool = sp_world_find_pool(world, component);
    return pool ? pool->count : 0;
}
