/// A world: entities, their components, and resources.
///
/// A pointer to a component is borrowed until some entity gains or loses that kind of component, or one grouped with
/// it. Calls that take a handle accept a stale or null one, and treat it as an entity with no components.
#pragma once

#include "ecs/component.h"
#include "ecs/registry.h"

#define SP_NO_ENTITY ((sp_entity){0, 0})

static inline bool sp_entity_is_null(sp_entity entity)
{
    return entity.generation == 0;
}

static inline bool sp_entity_equal(sp_entity a, sp_entity b)
{
    return a.index == b.index && a.generation == b.generation;
}

/// A handle as the value of an sp_map, and back.
static inline uint64_t sp_entity_pack(sp_entity entity)
{
    return (uint64_t)entity.generation << 32 | entity.index;
}

static inline sp_entity sp_entity_unpack(uint64_t packed)
{
    return (sp_entity){(uint32_t)packed, (uint32_t)(packed >> 32)};
}

/// The registry must outlive the world.
sp_world *sp_world_create(const sp_registry *registry);
void sp_world_destroy(sp_world *world);

const sp_registry *sp_world_registry(const sp_world *world);
size_t sp_world_entity_count(const sp_world *world);

/// An entity with no components. Gameplay wants sp_node_spawn, which gives it an id and a transform.
sp_entity sp_world_new_entity(sp_world *world);
void sp_world_delete_entity(sp_world *world, sp_entity entity);
bool sp_world_is_alive(const sp_world *world, sp_entity entity);

/// True while the entity's removal hooks run. It is still alive then, and deleting it again does nothing.
bool sp_world_is_deleting(const sp_world *world, sp_entity entity);

/// Gives the entity a copy of `value`, or of the defaults if that is NULL, and the components that this one needs.
/// If the entity has the component already, `value` replaces it and NULL leaves it as it is.
/// `value` must not point into the world. Returns the entity's component; NULL if the entity is gone.
void *sp_add(sp_world *world, sp_entity entity, const sp_component *component, const void *value);

void sp_remove(sp_world *world, sp_entity entity, const sp_component *component);

/// NULL if the entity has no such component.
const void *sp_get(const sp_world *world, sp_entity entity, const sp_component *component);

/// sp_get for each of a list of entities; faster than one by one where they are many and scattered.
void sp_get_many(const sp_world *world, const sp_entity *entities, size_t count, const sp_component *component,
                 void **values);

/// Like sp_get, for writing: it records the change of a tracked component.
void *sp_modify(sp_world *world, sp_entity entity, const sp_component *component);

static inline bool sp_has(const sp_world *world, sp_entity entity, const sp_component *component)
{
    return sp_get(world, entity, component) != NULL;
}

/// How many entities have the component.
size_t sp_count(const sp_world *world, const sp_component *component);

/// The component's pool, made on first use, for hot loops. It lasts as long as the world.
struct sp_pool *sp_world_pool(sp_world *world, const sp_component *component);

/// sp_add and sp_remove for a caller that holds the pool.
void *sp_add_to_pool(sp_world *world, sp_entity entity, struct sp_pool *pool, const void *value);
void sp_remove_from_pool(sp_world *world, sp_entity entity, struct sp_pool *pool);

/// The world's own copy of a resource, made from its defaults on first use. It lasts as long as the world.
void *sp_resource_modify(sp_world *world, const sp_resource *resource);

/// Puts it back to its defaults, with no field stated. Its address stays the same.
void sp_resource_reset(sp_world *world, const sp_resource *resource);

/// The world's resource, for reading. Before first use it is the resource's defaults, which may be NULL.
const void *sp_resource_get(const sp_world *world, const sp_resource *resource);
