/// What makes an entity part of a scene: a persistent id, a tag, and a place in the hierarchy.
/// Deleting an entity deletes its descendants.
#pragma once

#include "ecs/world.h"

enum {
    SP_MAX_HIERARCHY_DEPTH = 256,
    SP_MAX_ENTITIES = 4000000, ///< That scripts and tools can bring a world up to.
};

/// Read it freely, but change it only through the functions below.
typedef struct sp_node {
    sp_id id;
    char *tag;
    uint64_t order; ///< Files list entities in this order.
    bool transient; ///< The engine made it and can make it again, so no file or snapshot has it.
    sp_entity parent, first_child, last_child, previous_sibling, next_sibling;
    sp_entity previous_tagged, next_tagged; ///< See scene/tags.h.
} sp_node;

extern const sp_component sp_node_component;

/// Makes an entity with a Transform at the origin, and the next id from the world's seed. `tag` may be NULL.
sp_entity sp_node_spawn(sp_world *world, const char *tag);

/// The same with a given id, which must be free and not 0.
sp_entity sp_node_spawn_with_id(sp_world *world, sp_id id, const char *tag);

/// The same at a place in the scene's order that an entity has given up.
sp_entity sp_node_spawn_in_order(sp_world *world, sp_id id, const char *tag, uint64_t order);

/// A transient child. Its id comes from its parent's, so making one does not change the ids of later entities.
sp_entity sp_node_spawn_transient(sp_world *world, sp_entity parent, const char *tag);

/// The same with the first free id from `wanted` on. `parent` may be null.
sp_entity sp_node_spawn_transient_as(sp_world *world, sp_entity parent, const char *tag, sp_id wanted);

/// Makes ids and tags findable in a world whose nodes were copied straight into their pool.
void sp_node_reindex(sp_world *world);

/// The first id from `wanted` on that is not 0 and that is not taken.
sp_id sp_node_free_id(const sp_world *world, sp_id wanted);

/// NULL if the entity is gone.
static inline const sp_node *sp_node_of(const sp_world *world, sp_entity entity)
{
    return sp_get(world, entity, &sp_node_component);
}

/// 0 if the entity is gone.
sp_id sp_node_id(const sp_world *world, sp_entity entity);

/// "" if the entity is gone or has no tag.
const char *sp_node_tag(const sp_world *world, sp_entity entity);
void sp_node_set_tag(sp_world *world, sp_entity entity, const char *tag);

/// The null entity if there is none.
sp_entity sp_node_find(const sp_world *world, sp_id id);

/// Looks in `*world`, and then in the game's other worlds. If it finds the entity, it sets `*world` to its world.
sp_entity sp_node_find_anywhere(sp_world **world, sp_id id);

/// Whether an entity of any of the game's worlds has it.
bool sp_node_id_is_taken(const sp_world *world, sp_id id);

/// The first in the scene's order, or the null entity.
sp_entity sp_node_find_tag(const sp_world *world, const char *tag);

typedef SP_ARRAY(sp_entity) sp_entities;

/// Puts entities that have nodes into the scene's order.
void sp_node_sort(const sp_world *world, sp_entities *entities);

/// Appends every entity that is not transient, in the scene's order.
void sp_node_list(const sp_world *world, sp_entities *entities);

/// The same for those with a tag, and for those with all of some components, which end in NULL.
void sp_node_list_tagged(const sp_world *world, const char *tag, sp_entities *entities);
void sp_node_list_with(const sp_world *world, const sp_component *const *components, sp_entities *entities);

/// Makes `child` the last child of `parent`, or a root if that is null. Its local transform stays as it is.
/// Fails if that would make a cycle or pass SP_MAX_HIERARCHY_DEPTH.
bool sp_node_set_parent(sp_world *world, sp_entity child, sp_entity parent, sp_error *err);

/// The same with no checks, for a caller that has made them for a whole scene at once.
void sp_node_link(sp_world *world, sp_entity child, sp_entity parent);

/// The same, but among its siblings where the scene's order puts it, as loading would.
void sp_node_link_in_order(sp_world *world, sp_entity child, sp_entity parent);

/// Walks `root` and its descendants, parents first: `for (e = root; !sp_entity_is_null(e); e = sp_node_next(...))`.
sp_entity sp_node_next(const sp_world *world, sp_entity root, sp_entity current);

/// Whether the entity is `root`, or one of its descendants.
bool sp_node_is_within(const sp_world *world, sp_entity entity, sp_entity root);
