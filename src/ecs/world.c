#include "ecs/world_private.h"

sp_world *sp_world_create(const sp_registry *registry)
{
    sp_world *world = sp_new(sp_world);
    world->registry = registry;
    world->exterior = world->shown = world;
    return world;
}

static void empty_resource(const sp_resource_slot *slot)
{
    if (slot->resource->deinit) {
        slot->resource->deinit(slot->value);
    }
    sp_object_deinit(&slot->resource->type, slot->value);
}

void sp_world_destroy(sp_world *world)
{
    if (!world) {
        return;
    }
    for (sp_world *interior = world->exterior == world ? world->next : NULL, *next; interior; interior = next) {
        next = interior->next;
        sp_world_destroy(interior);
    }
    if (world->exterior != world) {
        sp_worlds_unlink(world);
    }
    for (size_t i = world->resources.count; i-- > 0;) {
        empty_resource(&world->resources.items[i]);
        free(world->resources.items[i].value);
    }
    SP_EACH (sp_pool *, pool, &world->pools) {
        sp_pool_destroy(*pool);
    }
    SP_EACH (sp_group *, group, &world->groups) {
        free(*group);
    }
    sp_array_deinit(&world->groups);
    sp_array_deinit(&world->resources);
    sp_array_deinit(&world->pools);
    sp_array_deinit(&world->slots);
    sp_array_deinit(&world->deleting);
    sp_map_deinit(&world->positions);
    free(world);
}

const sp_registry *sp_world_registry(const sp_world *world)
{
    return world->registry;
}

sp_pool *sp_world_pool(sp_world *world, const sp_component *component)
{
    sp_pool *pool = sp_world_find_pool(world, component);
    if (!pool) {
        pool = sp_pool_create(component, 1U << world->pools.count % 32);
        world->first_bits |= component->removed_first ? pool->mask_bit : 0;
        world->shared_bits |= world->pools.count >= 32 ? pool->mask_bit : 0;
        sp_map_put(&world->positions, (uintptr_t)component, world->pools.count);
        sp_array_push(&world->pools, pool);
    }
    return pool;
}

void *sp_resource_modify(sp_world *world, const sp_resource *resource)
{
    const uint64_t *position = sp_map_find(&world->positions, (uintptr_t)resource);
    if (position) {
        return world->resources.items[*position].value;
    }
    if (sp_resource_holder(world, resource) != world) {
        return sp_resource_modify(world->exterior, resource);
    }
    void *value = sp_alloc(1, resource->type.size);
    sp_object_init(&resource->type, value, NULL);
    sp_map_put(&world->positions, (uintptr_t)resource, world->resources.count);
    sp_array_push(&world->resources, (sp_resource_slot){.resource = resource, .value = value});
    return value;
}

void sp_resource_reset(sp_world *world, const sp_resource *resource)
{
    world = sp_resource_holder(world, resource);
    const uint64_t *position = sp_map_find(&world->positions, (uintptr_t)resource);
    if (position) {
        sp_resource_slot *slot = &world->resources.items[*position];
        empty_resource(slot);
        sp_object_init(&resource->type, slot->value, NULL);
        slot->stated = 0;
    }
}

const void *sp_resource_get(const sp_world *world, const sp_resource *resource)
{
    const uint64_t *position = sp_map_find(&world->positions, (uintptr_t)resource);
    if (position) {
        return world->resources.items[*position].value;
    }
    return sp_resource_holder(world, resource) == world ? resource->type.defaults
                                                        : sp_resource_get(world->exterior, resource);
}
