/// The inside of a world, for the files of ecs/ alone.
#pragma once

#include "core/map.h"
#include "ecs/changes.h"
#include "ecs/pool.h"
#include "ecs/query.h"
#include "ecs/world.h"

/// A generation is odd while its entity lives, so neither a free slot nor the null handle matches a live handle.
typedef struct sp_entity_slot {
    uint32_t generation;
    union {
        uint32_t pool_mask; ///< Alive: the mask bits of the pools that may hold it.
        uint32_t next_free; ///< Free: the next free slot's index plus one.
    };
} sp_entity_slot;

struct sp_group {
    sp_pool *pools[SP_QUERY_MAX];
    size_t pool_count;
    uint32_t pool_mask;
    bool is_plain; ///< All of its pools are.
    uint32_t size; ///< Rows below this belong to the same entities in every one of the pools.
};

typedef struct sp_resource_slot {
    const sp_resource *resource;
    void *value;
    uint64_t stated; ///< The sp_field_mask of the fields that someone stated.
} sp_resource_slot;

struct sp_world {
    SP_ARRAY(sp_entity_slot) slots;
    uint32_t first_free; ///< An index plus one.
    size_t alive_count;
    SP_ARRAY(sp_entity) deleting; ///< Those whose removal hooks are running, outermost first.

    SP_ARRAY(sp_pool *) pools;
    uint32_t first_bits;  ///< The mask bits of the pools that are removed first.
    uint32_t shared_bits; ///< The mask bits that stand for more than one pool.
    SP_ARRAY(sp_resource_slot) resources;
    sp_map positions; ///< From a descriptor's address to its place in `pools` or `resources`.
    SP_ARRAY(sp_group *) groups;
    const sp_registry *registry;

    // ecs/worlds.h
    sp_world *exterior, *next;
    uint64_t serial;
    sp_world *shown; ///< This and the next are kept by the exterior.
    uint64_t interiors_made;
};

/// Takes an interior off its exterior's list.
void sp_worlds_unlink(sp_world *interior);

/// The world that holds this one's copy of a resource.
static inline sp_world *sp_resource_holder(const sp_world *world, const sp_resource *resource)
{
    return resource->is_shared ? world->exterior : (sp_world *)world;
}

/// A row's notes are the sp_field_mask of the fields that someone stated, and this.
#define SP_NOTE_IMPLIED (UINT64_C(1) << 63)

/// NULL if the world has never held the component.
static inline sp_pool *sp_world_find_pool(const sp_world *world, const sp_component *component)
{
    const uint64_t *position = sp_map_find(&world->positions, (uintptr_t)component);
    return position ? world->pools.items[*position] : NULL;
}

/// The notes of an entity that has a row in the pool.
uint64_t *sp_pool_notes(sp_pool *pool, sp_entity entity);

/// Takes an entity into the group if it has all of the group's components.
void sp_group_admit(sp_group *group, sp_entity entity);
