// Structural changes: entities and their components coming and going. Each has a short path for plain data, with
// the rest kept out of line so that the short path stays in registers. The short paths read all that they need before
// they write, since after a store through a byte pointer the compiler must read everything again.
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

OUT_OF_LINE static void grow_slots(sp_world *world)
{
    size_t slot_size = sizeof *world->slots.items;
    world->slots.capacity = sp_hot_capacity_after(world->slots.capacity);
    world->slots.items =
        sp_grow_hot(world->slots.items, world->slots.count * slot_size, world->slots.capacity * slot_size);
}

sp_entity sp_world_new_entity(sp_world *world)
{
    world->alive_count++;
    if (world->first_free == 0) {
        if (world->slots.count == world->slots.capacity) {
            grow_slots(world);
        }
        world->slots.items[world->slots.count++] = (sp_entity_slot){.generation = 1};
        return (sp_entity){(uint32_t)world->slots.count - 1, 1};
    }
    uint32_t index = world->first_free - 1;
    sp_entity_slot *slot = &world->slots.items[index];
    world->first_free = slot->next_free;
    slot->pool_mask = 0;
    return (sp_entity){index, ++slot->generation};
}

OUT_OF_LINE static void *join_group(sp_pool *pool, sp_entity entity)
{
    sp_group_admit(pool->group, entity);
    return sp_pool_get(pool, entity);
}

/// Gives the entity the pool's next row, for which there must be room, with the bytes of `value`.
static inline void *insert_row(sp_world *world, sp_entity entity, sp_pool *pool, sp_pool_entry *entry,
                               const void *value)
{
    uint32_t row = pool->count;
    uint32_t *owners = pool->owners;
    uint64_t *notes = pool->notes;
    sp_entity_slot *slot = &world->slots.items[entity.index];
    uint32_t mask = slot->pool_mask | pool->mask_bit;
    sp_group *group = pool->group;
    bool may_join = group && (mask & group->pool_mask) == group->pool_mask;
    // Entities are mostly built one at a time, and then all of the new rows already lie at the group's end.
    bool joins_in_place = may_join && group->size == row && !(group->pool_mask & world->shared_bits);
    for (size_t i = 0; joins_in_place && i < group->pool_count; i++) {
        joins_in_place = group->pools[i] == pool || group->pools[i]->count == row + 1;
    }
    void *address = sp_pool_row(pool, row);
    sp_pool_copy(address, value, pool->item_size);
    *entry = (sp_pool_entry){row, entity.generation};
    owners[row] = entity.index;
    pool->count = row + 1;
    slot->pool_mask = mask;
    if (notes) {
        notes[row] = 0;
    }
    if (joins_in_place) {
        group->size = row + 1;
    }
    return may_join && !joins_in_place ? join_group(pool, entity) : address;
}

OUT_OF_LINE static void *add_with_needs(sp_world *world, sp_entity entity, sp_pool *pool, const void *value)
{
    const sp_type *type = &pool->component->type;
    sp_pool_entry *entry = sp_pool_make_room(pool, entity.index);
    void *scratch = sp_pool_row(pool, pool->capacity);
    sp_object_init(type, scratch, value);
    insert_row(world, entity, pool, entry, scratch);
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
        sp_pool_deinit_item(pool, row);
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
    sp_pool_entry *entry = sp_pool_entry_of(pool, entity.index);
    if (entry && entry->generation != 0) {
        return add_again(world, entity, pool, value);
    }
    if (entry && value && pool->is_plain && pool->count < pool->capacity) {
        return insert_row(world, entity, pool, entry, value);
    }
    return add_with_needs(world, entity, pool, value);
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

/// Frees an entry's row by moving the pool's last row into it.
static inline void fill_from_last(sp_pool *pool, sp_pool_entry *entry)
{
    uint32_t last = pool->count - 1;
    if (entry->row != last) {
        sp_pool_move(pool, entry->row, last);
    }
    pool->count = last;
    entry->generation = 0;
}

/// A bit that other pools share has to stay; it costs a look-up when the entity is deleted.
static inline uint32_t mask_without(const sp_world *world, sp_entity entity, uint32_t bits)
{
    return world->slots.items[entity.index].pool_mask & (~bits | world->shared_bits);
}

static inline void erase_row(sp_world *world, sp_entity entity, sp_pool *pool, sp_pool_entry *entry)
{
    if (pool->group && entry->row < pool->group->size) {
        leave_group(pool->group, entry->row);
    }
    sp_entity_slot *slot = &world->slots.items[entity.index];
    uint32_t mask = mask_without(world, entity, pool->mask_bit);
    fill_from_last(pool, entry);
    slot->pool_mask = mask;
}

OUT_OF_LINE static void remove_with_hooks(sp_world *world, sp_entity entity, sp_pool *pool)
{
    if (pool->component->on_remove) {
        pool->component->on_remove(world, entity, pool->component);
    }
    sp_pool_entry *entry = sp_pool_find(pool, entity);
    if (entry) {
        sp_pool_deinit_item(pool, sp_pool_row(pool, entry->row));
        erase_row(world, entity, pool, entry);
        sp_changes_record(world, pool, entity);
    }
}

static inline void remove_row(sp_world *world, sp_entity entity, sp_pool *pool)
{
    sp_pool_entry *entry = sp_pool_find(pool, entity);
    if (entry && pool->is_plain) {
        erase_row(world, entity, pool, entry);
    } else if (entry) {
        remove_with_hooks(world, entity, pool);
    }
}

void sp_remove_from_pool(sp_world *world, sp_entity entity, sp_pool *pool)
{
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
static inline void erase_from_group(sp_group *group, uint32_t index)
{
    uint32_t last = group->size - 1;
    for (size_t i = 0; i < group->pool_count; i++) {
        sp_pool *pool = group->pools[i];
        sp_pool_entry *entry = sp_pool_owner_entry(pool, index);
        if (pool->count != last + 1 && entry->row != last) {
            sp_pool_move(pool, entry->row, last);
            entry->row = last;
        }
        fill_from_last(pool, entry);
    }
    group->size = last;
}

/// Removes whatever the lowest bit of the entity's mask stands for, and clears the bit.
OUT_OF_LINE static void remove_under_lowest_bit(sp_world *world, sp_entity entity)
{
    uint32_t *mask = &world->slots.items[entity.index].pool_mask;
    size_t bit = (size_t)__builtin_ctz(*mask);
    *mask &= *mask - 1;
    for (size_t i = bit; i < world->pools.count; i += 32) {
        remove_row(world, entity, world->pools.items[i]);
    }
}

static inline void free_slot(sp_world *world, sp_entity entity, sp_entity_slot *slot)
{
    world->alive_count--;
    slot->generation = entity.generation + 1;
    if (entity.generation != UINT32_MAX) { // A slot whose generations have run out is retired.
        slot->next_free = world->first_free;
        world->first_free = entity.index + 1;
    }
}

OUT_OF_LINE static void remove_those_first(sp_world *world, sp_entity entity)
{
    for (size_t i = 0; i < world->pools.count; i++) {
        if (world->pools.items[i]->component->removed_first) {
            remove_row(world, entity, world->pools.items[i]);
        }
    }
}

bool sp_world_is_deleting(const sp_world *world, sp_entity entity)
{
    SP_EACH (const sp_entity, other, &world->deleting) {
        if (sp_entity_equal(*other, entity)) {
            return true;
        }
    }
    return false;
}

/// A hook may add components, so the mask is read afresh each time round.
OUT_OF_LINE static void remove_one_by_one(sp_world *world, sp_entity entity)
{
    sp_array_push(&world->deleting, entity);
    if (world->slots.items[entity.index].pool_mask & world->first_bits) {
        remove_those_first(world, entity);
    }
    while (world->slots.items[entity.index].pool_mask != 0) {
        remove_under_lowest_bit(world, entity);
    }
    world->deleting.count--;
}

void sp_world_delete_entity(sp_world *world, sp_entity entity)
{
    if (!is_alive(world, entity) || (world->deleting.count > 0 && sp_world_is_deleting(world, entity))) {
        return;
    }
    uint32_t mask = world->slots.items[entity.index].pool_mask;
    sp_group *group = mask ? world->pools.items[__builtin_ctz(mask)]->group : NULL;
    if (group && group->is_plain && mask == group->pool_mask && !(mask & world->shared_bits)) {
        erase_from_group(group, entity.index);
    } else {
        remove_one_by_one(world, entity);
    }
    free_slot(world, entity, &world->slots.items[entity.index]);
}

const void *sp_get(const sp_world *world, sp_entity entity, const sp_component *component)
{
    const sp_pool *pool = sp_world_find_pool(world, component);
    return pool ? sp_pool_get(pool, entity) : NULL;
}

void sp_get_many(const sp_world *world, const sp_entity *entities, size_t count, const sp_component *component,
                 void **values)
{
    const sp_pool *pool = sp_world_find_pool(world, component);
    sp_pool_get_many(pool ? pool : &(const sp_pool){0}, entities, count, values);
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
